package assassination

import (
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/dice"
)

func (g *game) View(seat rules.Seat, v *rules.View) {
	g.Game.View(seat, v)
	if cap(v.Clues) == 0 {
		v.Clues, v.Markers = make([]rules.Clue, 0, MaxAssassins+maxShots), make([]rules.Marker, 0, maxShots+1)
	}
	v.Clues = g.appendClues(v.Clues)
	for i := range g.shots[:g.shotCount] {
		v.Markers = append(v.Markers, g.shots[i].bearing)
	}
	if g.attempt.Turn != 0 {
		v.Markers = append(v.Markers, g.attempt)
	}
	v.Score[Attacker], v.Score[Defender] = g.awarded[Attacker], g.awarded[Defender]
	if seat != Defender {
		return
	}
	if g.target != rules.None {
		v.Models[g.target].Conditions &^= g.Secret
	}
	for _, id := range g.assassins() {
		if m := &v.Models[id]; m.Status == rules.Reserve {
			m.Conditions &^= rules.Reloading
		}
	}
	chits := v.Models[len(v.Models)-Chits:]
	for i := range chits {
		if chit := &chits[i]; chit.OnTable() && g.Phase != rules.Over {
			chit.Hides = rules.None
			g.judgeRun(chit, g.decoy)
		}
	}
}

// Resample redraws, for the defender, the target and which chits are real. Every answer that fits the clues is as
// likely as any other.
func (g *game) Resample(seat rules.Seat, seed uint64) {
	g.Dice = dice.Seeded(seed)
	if seat != Defender || g.Phase == rules.Over {
		return
	}
	if g.target != rules.None && g.Secret != 0 {
		g.redrawTarget()
	}
	g.redrawSnipers()
	question, actor := g.Decision.Question, g.Decision.Actor
	warrior := rules.None
	if actor != rules.None && g.Models[actor].Is(rules.Token) {
		warrior = g.Models[actor].Hides
	}
	g.redrawChits()
	// An open decision of the attacker's must fit the new secrets.
	switch {
	case question == AskChit:
		g.offerChits(actor)
	case question == rules.AskMove:
		g.Extend(&g.Models[actor])
	case warrior != rules.None:
		g.askAmbush(question, g.chitOf(warrior))
	}
}

// redrawTarget picks any defender but the dead, since the target's death would have been announced.
func (g *game) redrawTarget() {
	g.Models[g.target].Conditions &^= Target
	defenders := g.defenders()
	for {
		if m := &defenders[g.Dice.Below(len(defenders))]; m.Status != rules.OutOfAction {
			g.designate(m.ID)
			return
		}
	}
}

// redrawSnipers credits each kill that came out of the dark to any assassin who can shoot.
func (g *game) redrawSnipers() {
	for victims := g.sniped; victims != 0; {
		sniper := g.party[g.Dice.Below(g.partySize)]
		for len(g.Models[sniper].Missiles) == 0 {
			sniper = g.party[g.Dice.Below(g.partySize)]
		}
		g.slayers[pop(&victims)] = sniper
	}
}

// guess gives a chit to each of the party who is under one, and None to the rest.
type guess [MaxAssassins]rules.ID

func (g *game) redrawChits() {
	var choices [MaxAssassins]uint64
	for i, id := range g.assassins() {
		if chit := g.chitOf(id); chit != nil && chit.OnTable() {
			choices[i], chit.Hides = g.suspects[i], rules.None
			g.Models[id].Conditions &^= rules.Reloading
		}
	}
	chits := g.chits()
	for i := range chits {
		if chits[i].Status == rules.Reserve {
			// Only posed assassins are under chits before all are placed.
			for k := range choices {
				choices[k] &^= 1 << chits[i].ID
			}
		}
	}
	count, found := 0, guess{}
	g.eachGuess(&choices, guess{}, 0, func(guess) { count++ })
	skip := g.Dice.Below(count)
	g.eachGuess(&choices, guess{}, 0, func(next guess) {
		if skip--; skip == -1 {
			found = next
		}
	})
	for i, id := range g.assassins() {
		if choices[i] != 0 {
			g.Models[found[i]].Hides = id
		}
	}
	for i := range chits {
		g.judgeRun(&chits[i], g.paceUnder(&chits[i]))
	}
}

// eachGuess visits every way to complete a guess from its i-th assassin on that explains all the hidden shots.
func (g *game) eachGuess(choices *[MaxAssassins]uint64, so guess, i int, visit func(guess)) {
	switch {
	case i == MaxAssassins:
		if g.explainsShots(so) {
			visit(so)
		}
	case choices[i] == 0:
		so[i] = rules.None
		g.eachGuess(choices, so, i+1, visit)
	default:
		free := choices[i]
		for _, taken := range so[:i] {
			if taken != rules.None {
				free &^= 1 << taken
			}
		}
		for free != 0 {
			so[i] = pop(&free)
			g.eachGuess(choices, so, i+1, visit)
		}
	}
}

func (g *game) explainsShots(so guess) bool {
	for k := range g.shots[:g.shotCount] {
		from := g.shots[k].from
		explained := from.Tokens == 0
		for i, id := range g.assassins() {
			explained = explained || so[i] != rules.None && from.Warriors>>id&1 != 0 && from.Tokens>>so[i]&1 != 0
		}
		if !explained {
			return false
		}
	}
	return true
}
