package snatch

import (
	"slices"

	"github.com/skirmish/skirmish/env/encode"
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/snatch"
)

// tactics says what the snatch script makes of each thing that the observation reports.
type tactics struct {
	// goal has a weight for each of goalFeatures.
	goal [len(goalFeatures)]int
	// shot and charge weigh the worth of an attack. A move or a charge must gain its cost to be better than holding.
	shot, charge, moveCost, chargeCost int
}

var goalFeatures = [...]string{
	"quarter", "scores", "hostage", "seizes", "relieves", "fire", "fire_next", "assault", "hunt", "danger", "mauled",
}

// playbook holds the tactics for placing a unit, for the early turns, and for those on which the game may end.
type playbook struct{ placing, early, late tactics }

// snatchPlaybook was tuned by self-play. Early on it pays to charge even at a small loss.
var snatchPlaybook = playbook{
	placing: tactics{[...]int{60, 60, 55, 0, 0, 120, 10, 0, 20, -105, -90}, 0, 0, 0, 0},
	early:   tactics{[...]int{80, 5, 90, 55, 70, 210, 35, 115, 75, -22, -55}, 130, 120, 40, -700},
	late:    tactics{[...]int{60, 80, 80, 120, 30, 125, 10, 65, 85, -25, -100}, 140, 65, 75, 0},
}

// script plays Hostage Snatch. It weighs each goal's appraisal in the observation, so a network that reads the same
// observation has all that it needs to play as well.
func script(v *rules.View, menu []rules.Action, _ uint64) int { return snatchPlaybook.play(v, menu) }

func (p *playbook) play(v *rules.View, menu []rules.Action) int {
	s, t := &snatchSheet, &p.early
	if v.Turn >= v.MinTurns {
		t = &p.late
	}
	switch v.Decision.Question {
	case snatch.AskSacrifice:
		// With the last of its unit gone, a saved hostage would only run loose.
		if v.Units[v.Models[v.Actor().Holder].Unit].Left == 1 {
			return 0
		}
		return s.accept
	case snatch.AskDeployOrder, snatch.AskTurnOrder, snatch.AskCorner, snatch.AskHostage:
		// Going second gives the last word, and the passive place for a hostage is the nearest to home.
		return 0
	case rules.AskDeploy, rules.AskInfiltrate, rules.AskDeepStrike:
		// Slow troops get further by Deep Strike than on foot.
		if menu[0].Kind == rules.Hold && !v.Actor().Is(rules.JumpPack|rules.Skimmer) {
			return 0
		}
		t = &p.placing
	default:
	}
	var obs [768]int8
	var scratch [64]rules.Action
	snatchV1.Encode(v, obs[:s.size], scratch[:s.actions])
	return t.choose(obs[:], menu)
}

func (t *tactics) merit(obs []int8, goal int) (sum int) {
	for i, weight := range t.goal {
		sum += weight * snatchSheet.goal[i].at(obs, goal)
	}
	return sum
}

func (t *tactics) choose(obs []int8, menu []rules.Action) int {
	s, holding := &snatchSheet, t.merit(obs, 0)
	choice, most := 0, holding
	for goal := 1; goal < s.goals; goal++ {
		if menu[goal].Kind == 0 {
			continue
		}
		if merit := t.merit(obs, goal) - t.moveCost; merit > most {
			choice, most = goal, merit
		}
	}
	for slot := range s.attacks {
		worth := s.attackWorth.at(obs, slot)
		merit := holding + t.shot*worth
		switch kind := menu[s.attack+slot].Kind; {
		case kind == 0, kind == rules.Shoot && s.braces.at(obs, 0) != 0 && s.assault.at(obs, 0) > worth:
			continue
		case kind == rules.Charge:
			merit = holding + t.charge*worth - t.chargeCost
		}
		if merit > most {
			choice, most = s.attack+slot, merit
		}
	}
	return choice
}

// column locates one feature of a field in an observation.
type column struct{ offset, stride int }

func (c column) at(obs []int8, slot int) int { return int(obs[c.offset+slot*c.stride]) }

// sheet locates what the snatch script reads and does. The goals are the first actions, a row to each.
type sheet struct {
	goal                           [len(goalFeatures)]column
	attackWorth, assault, braces   column
	goals, attack, attacks, accept int
	size, actions                  int
}

var snatchSheet = func() (s sheet) {
	layout, actions := snatchV1.Layout(), snatchV1.Actions()
	find := func(field, feature string) (c column, slots int) {
		f := layout[slices.IndexFunc(layout, func(f encode.Field) bool { return f.Name == field })]
		return column{f.Offset + slices.Index(f.Features, feature), len(f.Features)}, f.Shape[0]
	}
	for i, feature := range goalFeatures {
		s.goal[i], _ = find("goals", feature)
	}
	s.assault, s.goals = find("goals", "assault")
	s.attackWorth, s.attacks = find("enemies", "attack")
	s.braces, _ = find("self", "braces")
	s.attack, s.accept = slices.Index(actions, "attack_0"), slices.Index(actions, "accept")
	s.size, s.actions = encode.Size(layout), len(actions)
	return s
}()
