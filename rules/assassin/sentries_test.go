package assassin

import (
	"testing"

	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

// patrolling plays up to the sentry's move, with the Assassin standing still far away.
func patrolling(t *testing.T, watch *rules.Spot, faces ...int) *night {
	n := start(t, posed(spotAt(22, 22), watch), 1)
	n.load(faces...)
	n.aim(rules.Hold, rules.None)
	return n
}

func TestASentryMovesD6Less3AndTheAttackerUsesANegativeRoll(t *testing.T) {
	for roll, want := range map[int]struct {
		seat   rules.Seat
		inches float64
	}{1: {Attacker, 2}, 2: {Attacker, 1}, 4: {Defender, 1}, 5: {Defender, 2}, 6: {Defender, 3}} {
		n := patrolling(t, spotAt(5, 5), roll)
		n.check("the right player moves him, and only walks him", n.ToAct() == want.seat && len(n.Decision.Options) == 2)
		n.act(rules.Move, rules.None, at(20, 5))
		n.check("he goes that far, and faces anew", n.Models[sentry].At == at(5+want.inches, 5) && len(n.rolls(rules.Scatter)) == 1)
	}
}

func TestOnA3ASentryStaysButStillTurns(t *testing.T) {
	n := patrolling(t, spotAt(5, 5), 3)
	n.check("nobody is asked", n.Turn == 2 && n.Models[sentry].At == at(5, 5))
	n.check("he faces the way that was rolled", int(n.Models[sentry].Facing) == n.rolls(rules.Scatter)[0].Dice[0])
}

func TestOnlyTheAttackerWalksASentryOffTheTableAndNoAlarmFollows(t *testing.T) {
	for roll, want := range map[int]rules.Status{1: rules.OutOfAction, 2: rules.Standing, 6: rules.Standing} {
		n := patrolling(t, spotAt(2, 5), roll)
		n.act(rules.Move, rules.None, at(-5, 5))
		n.check("he is lost only if he gets to the edge", n.Models[sentry].Status == want && n.quiet())
	}
}

func TestASentryWalksThroughAnUnseenAssassinWhoIsNudgedClear(t *testing.T) {
	n := start(t, posed(spotAt(5, 2), spotAt(2, 2)), 1)
	n.load(6)
	n.passTo(AskPatrol)
	n.act(rules.Move, rules.None, at(5, 2))
	n.check("the sentry gets there", n.Models[sentry].At == at(5, 2) && !n.assassin().Touches(&n.Models[sentry]))
}

func TestSpotting(t *testing.T) {
	for sentence, c := range map[string]struct {
		assassin *rules.Spot
		terrain  []rules.Piece
		hiding   bool
		dice     []int
		need     int
		spotted  bool
	}{
		"in the open he is seen on 2":     {spotAt(8, 2), nil, false, []int{2, 3, 2}, 2, true},
		"but not on 1":                    {spotAt(8, 2), nil, false, []int{2, 3, 1}, 2, false},
		"nor beyond 2D6 inches":           {spotAt(8, 2), nil, false, []int{2, 2}, 0, false},
		"45 degrees aside is in the arc":  {spotAt(5, 4.9), nil, false, []int{6, 6, 2}, 2, true},
		"more is not":                     {spotAt(5, 5.1), nil, false, []int{6, 6}, 0, false},
		"a wall hides him":                {spotAt(8, 2), []rules.Piece{piece("wall", 5, 2, 1, 3)}, false, []int{6, 6}, 0, false},
		"2 inches from an obstacle is 4+": {spotAt(8, 2), []rules.Piece{piece("boulder", 11, 2, 1, 1)}, false, []int{6, 6, 4}, 4, true},
		"a tent is an obstacle":           {spotAt(9, 8.9), nil, false, []int{6, 6, 3}, 4, false},
		"in cover is 6":                   {spotAt(8, 2), []rules.Piece{piece("bushes", 8, 2, 2, 2)}, false, []int{6, 6, 5}, 6, false},
		"hiding is 6":                     {spotAt(8, 2), nil, true, []int{6, 6, 6}, 6, true},
	} {
		t.Run(sentence, func(t *testing.T) {
			config := posed(c.assassin, spotAt(2, 2))
			config.Table.Pieces = append(config.Table.Pieces, c.terrain...)
			n := start(t, config, 1)
			n.Models[sentry].Facing, n.Active, n.Cursor, n.Audience = table.East, Defender, 0, rules.Everyone
			if c.hiding {
				n.assassin().Conditions |= rules.Hiding
			}
			n.load(c.dice...)
			n.Log = &n.log
			n.spot()
			need := 0
			for _, e := range n.rolls(spotTest) {
				need = e.Need
				n.check("the defender hears only of a success", e.Audience.Has(Defender) == c.spotted)
			}
			if need != c.need || (n.cause == spotted) != c.spotted {
				t.Errorf("needed %d, and the alarm's cause is %q", need, n.cause)
			}
		})
	}
}

func TestBeforeTheAlarmNothingButSpottingFindsAHider(t *testing.T) {
	n := start(t, posed(spotAt(9, 12), spotAt(7, 12)), 1)
	n.passTo(rules.AskMove)
	n.act(rules.Hide, rules.None, at(9.5, 12))
	n.check("he hides under the sentry's nose", n.assassin().Has(rules.Hiding))
}
