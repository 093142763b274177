package snatch

import (
	"slices"
	"testing"

	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/dice"
	"github.com/skirmish/skirmish/rules/table"
)

func TestTheHigherRollChoosesWhoDeploysFirst(t *testing.T) {
	for kind, first := range map[rules.Kind]rules.Seat{GoFirst: 1, rules.Hold: 0} {
		s := begin(t, "", 1)
		s.Dice = dice.Loaded(4, 4, 2, 3)
		s.rollForChoice(AskDeployOrder)
		want(t, "chooser", s.ToAct(), 1)
		s.do(rules.Action{Kind: kind})
		want(t, "question", s.Decision.Question, AskCorner)
		want(t, "who picks the corner", s.ToAct(), first)
	}
}

func TestWholeArmiesDeployInTurnInOppositeCornerSquares(t *testing.T) {
	squares := []table.Box{table.Span(at(0, 0), at(18, 18)), table.Span(at(54, 0), at(72, 18)),
		table.Span(at(0, 30), at(18, 48)), table.Span(at(54, 30), at(72, 48))}
	for corner := range 4 {
		s := begin(t, "", 1)
		s.until(AskCorner)
		first := s.ToAct()
		s.do(rules.Action{Kind: rules.Choose, Target: rules.ID(corner)})
		want(t, "a place outside the zone is refused", s.Apply(place(at(36, 24)), nil) != nil, true)
		var order []rules.Seat
		for s.Decision.Question == rules.AskDeploy {
			order = append(order, s.ToAct())
			s.do(place(s.Decision.Zone.Area.Max))
		}
		want(t, "order", slices.Equal(slices.Compact(order), []rules.Seat{first, 1 - first}), true)
		for _, m := range s.Models {
			square := squares[corner]
			if m.Seat != first {
				square = squares[3-corner]
			}
			held := m.Is(rules.Infiltrator) || m.Tagged(hostageTag)
			want(t, m.Name+" is in its zone", m.OnTable() && square.Grow(-m.Radius).Holds(m.At), !held)
		}
	}
}

func TestOnlyDeepStrikersMayWaitInReserve(t *testing.T) {
	s := begin(t, "", 1)
	s.until(AskTurnOrder)
	for _, m := range s.Models {
		want(t, m.Name+" is in reserve", m.Status == rules.Reserve, m.Is(rules.DeepStriker))
	}
}

func TestPlayersTakeTurnsToPlaceAD3HostagesEach(t *testing.T) {
	for roll, each := range map[int]int{1: 1, 2: 1, 3: 2, 4: 2, 5: 3, 6: 3} {
		s := begin(t, "", 1)
		s.until(rules.AskDeploy)
		s.Dice = dice.Loaded(roll)
		s.until(AskHostage)
		want(t, "a place over 18 inches from the centre is refused", s.Apply(place(at(17.9, 24)), nil) != nil, true)
		placed := 0
		for ; s.Decision.Question == AskHostage; placed++ {
			want(t, "placer", s.ToAct(), s.deployer^rules.Seat(placed%2))
			s.do(place(at(18, 24)))
			want(t, "within 18 inches", s.Extras()[placed].At.Within(at(36, 24), 18*table.Inch), true)
		}
		want(t, "hostages", placed, 2*each)
	}
}

func TestHostagesCanBePlacedAtRandom(t *testing.T) {
	places := map[table.Point]bool{}
	for seed := range uint64(20) {
		s := begin(t, "hostage_placement: random\nhostages: 3", seed)
		s.until(rules.AskInfiltrate)
		for _, h := range s.Extras() {
			places[h.At] = true
			want(t, "within 18 inches", h.OnTable() && h.At.Within(at(36, 24), 18*table.Inch), true)
		}
	}
	want(t, "different places", len(places), 20*6)
}

func TestInfiltratorsKeepEighteenInchesFromEnemiesAndHostages(t *testing.T) {
	for seed := range uint64(10) {
		s := begin(t, "hostage_placement: random", seed)
		s.until(rules.AskInfiltrate)
		want(t, "first to infiltrate", s.ToAct(), s.deployer)
		s.until(AskTurnOrder) // both ask for the middle of the table
		for _, m := range s.Models {
			for _, o := range s.Models {
				if m.Is(rules.Infiltrator) && o.OnTable() && o.Seat != m.Seat && m.Within(&o, 18*table.Inch) {
					t.Fatalf("seed %d: %s is %v from %s", seed, m.Name, m.Gap(&o), o.Name)
				}
			}
		}
	}
}

func TestInfiltratorsWithNowhereToHideDeployAtHome(t *testing.T) {
	s := begin(t, "hostages_at: [[12, 12], [12, 36], [36, 12], [36, 36], [60, 12], [60, 36]]", 1)
	s.until(AskTurnOrder)
	for _, m := range s.Models {
		if m.Is(rules.Infiltrator) {
			want(t, "at home", m.OnTable() && s.Homes[m.Seat].Holds(m.At), true)
		}
	}
}

func TestTheHigherRollChoosesWhoPlaysFirst(t *testing.T) {
	for kind, first := range map[rules.Kind]rules.Seat{GoFirst: 0, rules.Hold: 1} {
		s := begin(t, "hostages: 1", 1)
		s.until(rules.AskInfiltrate)
		s.Dice = dice.Loaded(5, 2)
		s.until(AskTurnOrder)
		want(t, "chooser", s.ToAct(), 0)
		s.do(rules.Action{Kind: kind})
		want(t, "first to move", s.ToAct(), first)
	}
}

func TestQuartersGoToUncontestedControllingUnits(t *testing.T) {
	const squad, far = "{warriors: [{type: warrior, count: 4}], at: [50, 10]}", "{warriors: [{type: warrior}], at: [60, 40]}"
	for name, c := range map[string]struct {
		unit   string
		change func(*scene)
		score  [2]int16
	}{
		"a squad":       {squad, func(*scene) {}, [2]int16{1, 1}},
		"half strength": {squad, func(s *scene) { s.lose(2) }, [2]int16{1, 1}},
		"under half":    {squad, func(s *scene) { s.lose(3) }, [2]int16{0, 1}},
		"falling back":  {squad, func(s *scene) { s.Set(&s.Models[0], rules.Fleeing) }, [2]int16{0, 1}},
		"contested":     {"{warriors: [{type: warrior}], at: [40, 30]}", func(*scene) {}, [2]int16{0, 0}},
		"mostly across": {"{warriors: [{type: warrior, count: 7}], at: [36.2, 30]}", func(*scene) {}, [2]int16{0, 0}},
		"mostly short":  {"{warriors: [{type: warrior, count: 7}], at: [35.8, 30]}", func(*scene) {}, [2]int16{1, 1}},
		"a character":   {"{warriors: [{type: archon}], at: [40, 30]}", func(*scene) {}, [2]int16{0, 1}},
		"a vehicle":     {"{warriors: [{type: ravager}], at: [50, 10]}", func(*scene) {}, [2]int16{1, 1}},
		"immobilised": {"{warriors: [{type: ravager}], at: [50, 10]}",
			func(s *scene) { s.Set(&s.Models[0], rules.Immobilised) }, [2]int16{0, 1}},
	} {
		s := pose(t, at(2, 46), c.unit, far)
		c.change(s)
		want(t, name, s.score(), c.score)
		s.give(0)
		c.score[0]++
		want(t, name+" with a hostage", s.score(), c.score)
	}
}

// lose removes models from the first unit.
func (s *scene) lose(n int) {
	for range n {
		s.Remove(s.Expendable(&s.Units[0]), rules.OutOfAction)
	}
	s.Regather()
}

func TestMorePointsWinAndEqualPointsDraw(t *testing.T) {
	for held, words := range map[bool]string{false: "draw, 1 all", true: "army_0 wins, 2 to 1"} {
		s := pose(t, at(2, 46), "{warriors: [{type: warrior}], at: [10, 10]}", "{warriors: [{type: warrior}], at: [60, 40]}")
		returns := [rules.MaxSeats]int16{}
		if held {
			s.give(0)
			returns[0], returns[1] = rules.Win, -rules.Win
		}
		want(t, "result before the end", s.Result(), rules.Result{})
		s.until("")
		want(t, "words", s.Outcome().Words, words)
		want(t, "returns", s.Result().Returns, returns)
	}
}

func TestTheLengthOfTheGameIsASetting(t *testing.T) {
	for settings, turns := range map[string]int{
		"turns: 6\nplay_on: []": 6, "turn_limit: 2": 2, "turns: 1\nplay_on: [1, 1]": 3,
		"turns: 20\nplay_on: [1]": 21, "play_on: [1, 1, 1, 1, 1, 1, 1]": 11, "turns: 20\nturn_limit: 9": 9,
	} {
		s := begin(t, settings, 1)
		s.until("")
		want(t, settings, s.Outcome().Turns, turns)
	}
}
