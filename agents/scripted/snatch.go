package scripted

import (
	"slices"

	"github.com/skirmish/skirmish/env/encode"
	"github.com/skirmish/skirmish/rules"
)

// snatchWeights says what the script makes of each feature of a goal.
var snatchWeights = []weight{
	{feature: "quarter", of: 100},
	{feature: "scores", of: 80},
	{feature: "hostage", of: 80},
	{feature: "seizes", of: 120},
	{feature: "relieves", of: 30},
	{feature: "fire", of: 100},
	{feature: "fire_next", of: 50},
	{feature: "assault", of: 80},
	{feature: "hunt", of: 60},
	{feature: "danger", of: -40},
	{feature: "mauled", of: -40},
}

type weight struct {
	feature string
	of      int
}

// What it makes of an attack's worth, and what a move or a charge must gain to be better than holding.
var (
	shotWeight   = 100
	chargeWeight = 100
	moveCost     = 50
	chargeCost   = 0
)

// column locates one feature of a field in an observation.
type column struct{ offset, stride int }

func (c column) at(obs []int8, slot int) int { return int(obs[c.offset+slot*c.stride]) }

// snatchSheet locates what the script reads and does.
var snatchSheet = func() (s struct {
	goal                                    []column
	attackWorth, assault, braces            column
	goals, attack, attacks, accept, actions int
	size                                    int
},
) {
	layout, actions := encode.Snatch().Layout(), encode.Snatch().Actions()
	find := func(field, feature string) (column, int) {
		f := layout[slices.IndexFunc(layout, func(f encode.Field) bool { return f.Name == field })]
		return column{f.Offset + slices.Index(f.Features, feature), len(f.Features)}, f.Shape[0]
	}
	for _, w := range snatchWeights {
		c, _ := find("goals", w.feature)
		s.goal = append(s.goal, c)
	}
	s.assault, s.goals = find("goals", "assault")
	s.attackWorth, s.attacks = find("enemies", "attack")
	s.braces, _ = find("self", "braces")
	s.attack, s.accept = slices.Index(actions, "attack_0"), slices.Index(actions, "accept")
	s.size, s.actions = encode.Size(layout), len(actions)
	return s
}()

// Snatch plays Hostage Snatch. It weighs each goal's appraisal in the observation, so a network that reads the same
// observation has all that it needs to play as well.
func Snatch(v *rules.View, menu []rules.Action, _ uint64) int {
	s := &snatchSheet
	switch v.Decision.Question {
	case rules.AskSacrifice, rules.AskTurnOrder:
		return s.accept
	case rules.AskDeployOrder, rules.AskCorner, rules.AskHostage:
		return 0
	case rules.AskDeploy:
		// Slow troops get further by Deep Strike than on foot.
		if m := v.Actor(); m.Is(rules.DeepStriker) && !m.Is(rules.JumpPack|rules.Skimmer) {
			return 0
		}
	default:
	}
	var obs [768]int8
	var scratch [64]rules.Action
	encode.Snatch().Encode(v, obs[:s.size], scratch[:s.actions])
	return bestGoal(obs[:], menu)
}

func bestGoal(obs []int8, menu []rules.Action) int {
	s := &snatchSheet
	merit := func(goal int) (sum int) {
		for i, w := range snatchWeights {
			sum += w.of * s.goal[i].at(obs, goal)
		}
		return sum
	}
	holding := merit(0)
	choice, most := 0, holding
	for goal := 1; goal < s.goals; goal++ {
		if m := merit(goal) - moveCost; menu[goal].Kind != 0 && m > most {
			choice, most = goal, m
		}
	}
	for slot := range s.attacks {
		worth := s.attackWorth.at(obs, slot)
		m := holding + shotWeight*worth
		switch kind := menu[s.attack+slot].Kind; {
		case kind == 0, kind == rules.Shoot && s.braces.at(obs, 0) != 0 && s.assault.at(obs, 0) > worth:
			continue
		case kind == rules.Charge:
			m = holding + chargeWeight*worth - chargeCost
		}
		if m > most {
			choice, most = s.attack+slot, m
		}
	}
	return choice
}
