package snatch

import (
	"testing"

	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/dice"
	"github.com/skirmish/skirmish/rules/squad"
	"github.com/skirmish/skirmish/rules/table"
)

const (
	marine   = "{warriors: [{type: chaos marine}], at: [30, 20]}"
	runner   = "{warriors: [{type: warrior}], at: [30, 20]}"
	shredder = "{warriors: [{type: warrior, gear: [shredder]}], at: [30, 20]}"
	// distant keeps a side in the game without taking part.
	distant = "{warriors: [{type: warrior}], at: [70, 46]}"
)

func TestLooseHostagesRunTwoD6BeforeAnythingElseInEachPlayersTurn(t *testing.T) {
	s := pose(t, at(30, 35), marine, distant)
	for seat, faces := range [][]int{{3, 4}, {1, 2}} {
		s.until(rules.AskMove)
		from := s.hostage().At
		s.Dice = dice.Loaded(faces...)
		for s.Active == rules.Seat(seat) {
			s.do(hold)
		}
		want(t, "distance", from.To(s.hostage().At).String(), table.Inches(faces[0]+faces[1]).String())
		want(t, "the last thing to happen", s.log.Events[len(s.log.Events)-1].Model, s.hostage().ID)
	}
}

func TestAFleeingHostageStopsAtEdgesAndModelsAndIsNotSeizedByThat(t *testing.T) {
	s := pose(t, at(3, 3), "{warriors: [{type: warrior, count: 19}], at: [8, 8]}", distant)
	bumped := false
	for seed := range uint64(200) {
		s.hostage().At, s.Dice = at(3, 3), dice.Seeded(seed)
		s.TurnBegins()
		gap, _ := s.Gap(&s.Units[0], s.hostage().Base())
		bumped = bumped || gap <= table.Touch
		if gap < 0 || !s.Table.Fits(s.hostage().Base()) || s.holder() != rules.None {
			t.Fatalf("seed %d: the hostage is at %v, held by %d", seed, s.hostage().At, s.holder())
		}
	}
	want(t, "ran into the squad", bumped, true)
}

func TestAHostageIsSeizedByMovingIntoBaseContact(t *testing.T) {
	for x, holder := range map[float64]rules.ID{36.9: 0, 37.2: rules.None} {
		s := pose(t, at(x, 20), marine+","+distant, "{warriors: [{type: warrior}], at: [70, 2]}")
		s.do(s.seize())
		want(t, "holder", s.holder(), holder)
	}
	s := pose(t, at(35, 20), marine, distant)
	s.do(rules.Action{Kind: rules.Move, To: at(34, 20)})
	want(t, "holder after a plain move", s.holder(), 0)

	s = pose(t, at(50, 20), "{warriors: [{type: ravager}], at: [30, 20]}", distant)
	s.do(s.seize())
	want(t, "holder after a vehicle's move", s.holder(), 0)
}

func TestAHostageCannotBeSeizedOutsideTheMovementPhaseNorChargedNorShot(t *testing.T) {
	s := pose(t, at(34, 20), runner, "{warriors: [{type: warrior}], at: [33, 24]}")
	s.do(hold)
	for _, kind := range []rules.Kind{rules.Shoot, Seize} {
		want(t, kind.String()+" is refused", s.Apply(rules.Action{Kind: kind, Target: s.hostage().ID}, nil) != nil, true)
	}
	s.do(rules.Action{Kind: rules.Run, To: at(33, 20)}, 6)
	want(t, "in contact after running", s.Models[0].Touches(s.hostage()), true)
	want(t, "holder", s.holder(), rules.None)
	want(t, "question", s.Decision.Question, rules.AskCharge)
	want(t, "charge is refused", s.Apply(rules.Action{Kind: rules.Charge, Target: s.hostage().ID}, nil) != nil, true)
}

func TestAHeldHostageStaysWithinTwoInchesAndDoesNotFlee(t *testing.T) {
	s := pose(t, at(31.5, 20), "{warriors: [{type: scourge}], at: [30, 20]}", distant)
	s.give(0)
	s.do(rules.Action{Kind: rules.Move, To: at(30, 0)})
	want(t, "within 2 inches", s.hostage().Within(&s.Models[0], 2*table.Inch), true)
	want(t, "turn", s.Active, 1)
	want(t, "rolls to flee", len(s.rolls(hostageMove)), 0)
}

func TestFriendsHandOverByContactAndEnemiesCannot(t *testing.T) {
	s := pose(t, at(33, 20), marine+",{warriors: [{type: chaos lord}], at: [38, 20]}", "{warriors: [{type: warrior}], at: [33, 26]}")
	s.give(0)
	s.do(hold)
	s.do(s.seize())
	want(t, "holder", s.holder(), 1)
	want(t, "event", s.said(handedOver), true)
	s.until(rules.AskMove)
	want(t, "the enemy is refused", s.Apply(s.seize(), nil) != nil, true)
}

func TestTheHolderDiesLastAndThenTheHostageIsFreeOnTheSpot(t *testing.T) {
	s := pose(t, at(40, 23), "{warriors: [{type: chaos marine, count: 2}], at: [18, 20]}, {warriors: [{type: chaos marine}], at: [20, 26]}",
		"{warriors: [{type: warrior}, {type: warrior, gear: [dark lance]}], at: [40, 20]},"+distant)
	s.give(2)
	holder := s.hostage().Holder
	s.until(rules.AskShoot)
	s.do(s.attack(rules.Shoot, 2), 6, 6, 1)
	want(t, "holder", s.hostage().Holder, holder)
	want(t, "the dearer model", s.Models[holder+1].Status, rules.OutOfAction)
	spot := s.hostage().At
	s.do(s.attack(rules.Shoot, 2), 6, 6)
	want(t, "holder", s.holder(), rules.None)
	for _, e := range s.log.Events {
		if e.Type == rules.Went && e.Model == s.hostage().ID {
			want(t, "where it next flees from", e.Path[0], spot)
		}
	}
}

// blasted lands a blast that touches the hostage and wounds nobody.
func blasted(t *testing.T, target string, held bool, faces ...int) *scene {
	t.Helper()
	s := pose(t, at(40, 21.9), shredder, "{warriors: ["+target+"], at: [40, 20]},"+distant)
	if held {
		s.give(1)
	}
	s.until(rules.AskShoot)
	s.do(s.attack(rules.Shoot, 1), faces...)
	return s
}

func TestABlastKillsALooseHostageThatItTouches(t *testing.T) {
	want(t, "status after a miss", blasted(t, "{type: warrior}", false, 1).hostage().Status, rules.Standing)
	want(t, "status after a hit", blasted(t, "{type: warrior}", false, 6, 1).hostage().Status, rules.OutOfAction)
}

func TestATemplateKillsAHostageThatItTouches(t *testing.T) {
	s := pose(t, at(33, 20.8), "{warriors: [{type: chaos marine, gear: [flamer]}], at: [30, 20]}", "{warriors: [{type: warrior}], at: [36, 20]}")
	s.until(rules.AskShoot)
	s.do(s.attack(rules.Shoot, 1), 1)
	want(t, "status", s.hostage().Status, rules.OutOfAction)
}

func TestTheHolderMaySacrificeAModelToSaveAHostage(t *testing.T) {
	s := blasted(t, "{type: terminator, count: 2}", true, 6, 1)
	want(t, "question", s.Decision.Question, AskSacrifice)
	want(t, "who decides", s.ToAct(), 1)
	declined := &scene{game: s.scenario.NewGame().(*game), t: t}
	declined.CopyFrom(s.game)

	offer, _ := s.Decision.Find(Sacrifice)
	s.do(rules.Action{Kind: Sacrifice, Target: offer.Target}, 1, 1, 1) // the blast fails to wound, and the loss tests morale
	want(t, "models left", s.Units[1].Left, 1)
	want(t, "saves rolled", len(s.rolls(rules.Save)), 0)
	want(t, "holder", s.holder(), 1)

	declined.do(hold, 1)
	want(t, "models left after declining", declined.Units[1].Left, 2)
	want(t, "status after declining", declined.hostage().Status, rules.OutOfAction)
}

func TestAVehicleMayBeSacrificedForTheHostageThatItHolds(t *testing.T) {
	s := blasted(t, "{type: ravager, base: 2}", true, 6)
	s.do(s.attack(Sacrifice, 1))
	want(t, "the vehicle", s.Models[1].Status, rules.OutOfAction)
	want(t, "the hostage is loose", loose(s.hostage()), true)
}

func TestTheSacrificeComesBeforeTheVolleyCanDestroyTheHolders(t *testing.T) {
	s := pose(t, at(40, 21.9), "{warriors: [{type: warrior, gear: [shredder]}, {type: warrior}], at: [30, 20]}",
		"{warriors: [{type: warrior, count: 2}], at: [40, 20]},"+distant)
	s.give(1)
	s.until(rules.AskShoot)
	s.do(s.attack(rules.Shoot, 1), 6, 1)
	offer, _ := s.Decision.Find(Sacrifice)
	// The blast then fails to wound, and the rifle kills the last holder.
	s.do(rules.Action{Kind: Sacrifice, Target: offer.Target}, 1, 6, 6)
	want(t, "models left", s.Units[1].Left, 0)
	want(t, "the hostage is loose", loose(s.hostage()), true)
}

// path returns the way that the hostage went in the latest action.
func (s *scene) path() []table.Point {
	for _, e := range s.log.Events {
		if e.Type == rules.Went && e.Model == s.hostage().ID {
			return e.Path
		}
	}
	return nil
}

func TestAHeldHostageGoesRoundWallsUnlessItsUnitFlies(t *testing.T) {
	wall := table.Span(at(31, 12), at(31.5, 20))
	for warrior, crosses := range map[string]bool{"warrior": false, "scourge": true} {
		s := pose(t, at(30, 17.5), "{warriors: [{type: "+warrior+"}], at: [30, 19]}", distant)
		s.Table.Add(table.Piece{Box: wall, Effects: table.BlocksMove})
		s.give(0)
		s.do(rules.Action{Kind: rules.Move, To: at(33, 18.5)})
		path, crossed := s.path(), false
		for i := 1; i < len(path); i++ {
			crossed = crossed || wall.Crosses(path[i-1], path[i])
		}
		want(t, warrior+": crossed the wall", crossed, crosses)
		want(t, warrior+": held", s.holder() == 0 && s.hostage().Within(&s.Models[0], squad.Leash), true)
	}
}

func TestAHostageTooFarFromTheRestOfItsUnitGetsLooseWhenItsHolderFalls(t *testing.T) {
	s := pose(t, at(28.5, 20), "{warriors: [{type: warrior, count: 2}], at: [30, 20]}", distant)
	s.give(0)
	spot := s.hostage().At
	s.Models[1].At = at(45, 20)
	s.Remove(&s.Models[0], rules.OutOfAction)
	s.Regather()
	want(t, "holder", s.holder(), rules.None)
	want(t, "place", s.hostage().At, spot)
}

// brawl sets a lord on an archon who holds the hostage. The archon's three attacks come first.
func brawl(t *testing.T) *scene {
	t.Helper()
	s := pose(t, at(37, 20), "{warriors: [{type: chaos lord}], at: [30, 20]}", "{warriors: [{type: archon}], at: [35, 20]},"+distant)
	s.give(1)
	s.until(rules.AskCharge)
	return s
}

func TestHostagesChangeHandsWithEachRoundOfCombatWon(t *testing.T) {
	s := brawl(t)
	s.do(s.attack(rules.Charge, 1), 1, 1, 1, 6, 6, 1, 1, 1, 1, 1, 1)
	want(t, "holder after the lord wins", s.holder(), 0)
	want(t, "within 2 inches", s.hostage().Within(&s.Models[0], 2*table.Inch), true)
	s.until(rules.AskShoot)
	s.do(hold, 6, 6, 1, 1, 1, 1, 1, 1, 1, 1)
	want(t, "holder after the archon wins", s.holder(), 1)
}

func TestADrawnCombatLeavesTheHostageWithItsHolderEvenInFlight(t *testing.T) {
	s := brawl(t)
	s.do(s.attack(rules.Charge, 1), 1, 1, 1, 1, 1, 1, 1, 6, 1, 6, 6, 4, 4)
	want(t, "fleeing", s.Models[1].Has(rules.Fleeing), true)
	want(t, "holder", s.holder(), 1)
	want(t, "within 2 inches", s.hostage().Within(&s.Models[1], 2*table.Inch), true)
}

func TestTheWinnersTakeTheHostageOfAUnitThatTheyWipeOut(t *testing.T) {
	s := brawl(t)
	s.do(s.attack(rules.Charge, 1), 1, 1, 1, 6, 6, 1, 6, 6, 1, 6, 6, 1)
	want(t, "left", s.Units[1].Left, 0)
	want(t, "holder", s.holder(), 0)
}

func TestAUnitThatFleesOffTheTableLeavesItsHostageAtTheEdge(t *testing.T) {
	s := pose(t, at(68, 38), "{warriors: [{type: chaos marine}], at: [48, 40]}", "{warriors: [{type: warrior, count: 3}], at: [68, 40]},"+
		"{warriors: [{type: warrior}], at: [70, 2]}")
	s.give(1)
	s.until(rules.AskShoot)
	s.do(s.attack(rules.Shoot, 1), 6, 6, 6, 6, 6, 6, 1, 1)
	want(t, "status of the holder", s.Models[1].Status, rules.Fled)
	want(t, "holder", s.holder(), rules.None)
	want(t, "near the edge", s.hostage().OnTable() && s.hostage().At.X > 66*table.Inch, true)
}

func TestTheWinnersKeepTheHostageOfAFriendWhoDiedInTheCombat(t *testing.T) {
	s := pose(t, at(28, 20), "{warriors: [{type: chaos marine}], at: [33, 20]}, {warriors: [{type: chaos lord}], at: [36, 24]}",
		"{warriors: [{type: archon}], at: [36, 20]},"+distant)
	s.give(0)
	s.until(rules.AskCharge)
	s.do(s.attack(rules.Charge, 2))
	// The archon kills the marine, and the lord then wounds him twice.
	s.do(s.attack(rules.Charge, 2), 6, 6, 1, 6, 6, 1, 6, 6, 1, 1, 1, 1, 1)
	want(t, "marines left", s.Units[0].Left, 0)
	want(t, "holder", s.holder(), 1)
}
