package warband

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/dice"
	"github.com/skirmish/skirmish/rules/table"
)

// A trial shows one ability at work with loaded dice.
type trial struct {
	// by and on list what two enemies have, with commas. Each is a plain Warrior unless a name such as @vampire says
	// otherwise. After a + comes a friend, who stands 1.5 inches to the north.
	by, on string
	play   play
	// dice are all that are rolled. Want is each roll with what it needed, each change of status, and what play returns.
	dice, want string
}

type play func(s *stage, m, o *rules.Model) string

func entryOf(list, without string) rules.Warrior {
	w, armed := rules.Warrior{Type: "warrior"}, false
	for name := range strings.SplitSeq(list, ",") {
		gear, notGear := stockData().gear("", name)
		_, notSpell := stockData().spell("", name)
		switch {
		case name == "" || name == without:
		case name[0] == '@':
			w.Type, armed = name[1:], true
		case notGear == nil:
			w.Gear, armed = append(w.Gear, name), armed || gear.Kind == "melee"
		case notSpell == nil:
			w.Spells = append(w.Spells, name)
		default:
			w.Skills = append(w.Skills, name)
		}
	}
	if !armed {
		w.Gear = append(w.Gear, "hand weapon")
	}
	return w
}

// run plays a trial with one ability left out, and returns what happened and how many dice it took.
func (c trial) run(t *testing.T, without string) (account string, rolled int) {
	s := newStage(t)
	var first [2]rules.ID
	for seat, side := range []string{c.by, c.on} {
		var w rules.Warband
		for list := range strings.SplitSeq(side, "+") {
			w.Warriors = append(w.Warriors, entryOf(list, without))
		}
		w.Warriors = append(w.Warriors, rules.Warrior{Type: "youngblood", Traits: kit("leader")}) // who never comes on
		first[seat] = s.Enlist(must(Muster("", w, Mordheim)), rules.Seat(seat))
		for i := range len(w.Warriors) - 1 {
			s.Place(&s.Models[int(first[seat])+i], at(20+float64(seat), 20+1.5*float64(i)), rules.Standing)
		}
		s.Models[len(s.Models)-1].Status = rules.Absent
	}
	var faces []int
	for _, face := range strings.ReplaceAll(c.dice, " ", "") {
		faces = append(faces, int(face-'0'))
	}
	s.Dice, s.Log, s.Active = dice.Loaded(faces...), &s.log, 0
	result := c.play(s, &s.Models[first[0]], &s.Models[first[1]])
	var words []string
	for _, e := range s.log.Events {
		rolled += len(e.Dice)
		name := strings.NewReplacer("melee_", "", "shoot_", "", "leadership", "ld").Replace(string(e.Test))
		switch {
		case e.Type == rules.Became:
			words = append(words, e.Status.String())
		case e.Type == rules.Rolled && e.Need != 0:
			words = append(words, fmt.Sprint(name, e.Need))
		case e.Type == rules.Rolled:
			words = append(words, name)
		}
	}
	return strings.TrimSpace(strings.Join(append(words, result), " ")), rolled
}

func TestEveryStockAbilityDoesWhatTheRulebookSays(t *testing.T) {
	all := maps.Clone(gearTrials)
	maps.Copy(all, skillTrials)
	maps.Copy(all, spellTrials)
	for _, b := range slices.Concat(stockData().Gear, stockData().Abilities) {
		material, _, _ := strings.Cut(b.Name, " ")
		forged := b.Kind == "melee" && (material == "gromril" || material == "ithilmar")
		if _, tried := all[b.Name]; !tried && b.Needs == "" && !forged && b.Name != "claws" {
			t.Errorf("%s has no trial", b.Name)
		}
	}
	for key, c := range all {
		t.Run(key, func(t *testing.T) {
			got, rolled := c.run(t, "")
			if loaded := len(strings.ReplaceAll(c.dice, " ", "")); got != c.want || rolled != loaded {
				t.Errorf("got %q with %d dice, want %q with %d", got, rolled, c.want, loaded)
			}
			name, _, _ := strings.Cut(key, ":")
			if without, _ := c.run(t, name); without == c.want && !strings.Contains(key, ": not") {
				t.Errorf("it goes the same way without %s", name)
			}
		})
	}
}

// given changes the scene before a play.
func given(change func(s *stage, m, o *rules.Model), then play) play {
	return func(s *stage, m, o *rules.Model) string {
		change(s, m, o)
		return then(s, m, o)
	}
}

func in(own, theirs rules.Condition, then play) play {
	return given(func(_ *stage, m, o *rules.Model) { m.Conditions, o.Conditions = m.Conditions|own, o.Conditions|theirs }, then)
}

func apart(gap float64, then play) play {
	return given(func(s *stage, _, o *rules.Model) {
		for i := range s.Models[o.ID:] {
			s.Models[int(o.ID)+i].At.X = at(21+gap, 0).X
		}
	}, then)
}

func each(plays ...play) play {
	return func(s *stage, m, o *rules.Model) string {
		return strings.Join(strings.Fields(strings.Join(namesOf(plays, func(p play) string { return p(s, m, o) }), " ")), " ")
	}
}

func strikes(s *stage, m, o *rules.Model) string {
	s.Log = &s.log
	s.lock(m, o)
	s.strike(m, o)
	return ""
}

func isStruck(s *stage, m, o *rules.Model) string { return strikes(s, o, m) }

var (
	charges = in(rules.Charged|rules.FirstRound, rules.FirstRound, strikes)
	opens   = in(rules.FirstRound, rules.FirstRound, strikes)
)

func linesUp(s *stage, m, o *rules.Model) string {
	s.lock(m, o)
	s.lineUp()
	return map[bool]string{true: "first", false: "second"}[s.fighters > 0 && s.order[0] == m.ID]
}

// takes plays some steps of seat 0's turn, and takes an option on a target if that is offered.
func takes(kind rules.Kind, steps ...Step) play {
	return func(s *stage, m, o *rules.Model) string {
		moved := m.Conditions & rules.Moved
		s.Abandon()
		s.Log = &s.log
		s.BeginTurn(0)
		m.Conditions |= moved
		s.Queue(steps...)
		if s.Advance(); !s.offered(kind, o) {
			return "cannot"
		}
		s.aim(kind, o)
		return ""
	}
}

func shootsFrom(gap float64) play { return apart(gap, takes(rules.Shoot, Shots)) }

var (
	shoots    = shootsFrom(2)
	declares  = apart(3, takes(rules.Charge, Charges))
	inThicket = func(s *stage, _, _ *rules.Model) { s.terrain(table.Bushes, 22, 19, 40, 21) }
)

func plays(steps ...Step) play {
	return func(s *stage, _, _ *rules.Model) string {
		s.turn(0, steps...)
		s.Log = &s.log
		return ""
	}
}

// casts has m cast his first spell, on the first target that is offered if there is a choice.
func casts(s *stage, m, _ *rules.Model) string {
	if s.turn(0, Shots); !s.offered(rules.Cast, nil) {
		return "cannot"
	}
	for s.Casting() {
		o, _ := s.Decision.Find(rules.Cast)
		must(0, s.Apply(rules.Action{Kind: rules.Cast, Target: o.Target}, &s.log))
	}
	s.Log = &s.log
	return ""
}

func castsFrom(gap float64) play { return apart(gap, casts) }

func shows(what func(m, o *rules.Model) any) play {
	return func(_ *stage, m, o *rules.Model) string { return fmt.Sprint(what(m, o)) }
}

var (
	profile   = shows(func(m, _ *rules.Model) any { return m.Stats() })
	condition = func(c rules.Condition) play {
		return shows(func(m, o *rules.Model) any { return m.Has(c) || o.Has(c) })
	}
	terrifies = in(0, 0, func(s *stage, m, o *rules.Model) string { s.StrikeHome(m, o); return "" })
	faces     = func(s *stage, m, o *rules.Model) string { return terrifies(s, o, m) }
	testsLd   = func(s *stage, m, _ *rules.Model) string { return fmt.Sprint(s.TestLeadership(m)) }
	routs     = func(s *stage, _, _ *rules.Model) string {
		if s.Log, s.Active = &s.log, 0; s.commander() != nil {
			s.testRout(false)
		}
		return ""
	}
)

// outnumbers puts a second enemy on m.
func outnumbers(s *stage, m, o *rules.Model) {
	s.lock(m, o)
	s.lock(m, s.put(1, 19, 20, "warrior"))
}

// leads has m lead a friend who is some way off, and tests that friend's Leadership.
func leads(gap float64) play {
	return func(s *stage, m, _ *rules.Model) string {
		m.Traits |= rules.Leader
		s.TestLeadership(s.put(0, 20, 21+gap, "giant rat"))
		return ""
	}
}

// seeks reports whether m finds o, who hides in a thicket some way off.
func seeks(gap float64) play {
	return apart(gap, given(inThicket, func(s *stage, m, o *rules.Model) string { return fmt.Sprint(s.finds(m, o)) }))
}
