package assassination

import (
	"testing"

	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

func TestAProspectCountsTheGuardsWhoMayThenIntercept(t *testing.T) {
	s := pose(t, stage{
		attackers: "{type: verminkin, at: [40, 30]}",
		defenders: guard + ", {type: warrior, count: 3, at: [[42.5, 36], [38, 40], [44, 34]]}",
		terrain:   "{kind: building, at: [34, 44], size: [2, 4]}",
	})
	v := s.viewOf(Attacker)
	p := ProspectAt(v, at(40, 30), Quarry(v))
	want(t, "sight, guards and nearest gap", []any{p.Seen, p.Guards, p.Nearest}, []any{true, 2, at(4, 4).Len() - table.Inch})
	want(t, "sight from behind the building", ProspectAt(v, at(28, 48), Quarry(v)).Seen, false)
	s.act(rules.Charge, s.target)
	want(t, "interceptors", len(s.Decision.Options)-1, p.Guards)
}

func TestAWatchCountsShootersAndOnlySpottersWhoHaveMoved(t *testing.T) {
	s := pose(t, stage{
		attackers: "{type: verminkin, at: [40, 36]}",
		defenders: guard + ", {type: marksman, count: 2, gear: [bow], at: [[50, 40], [80, 40]]}",
	})
	s.passTo(rules.AskMove, &s.defenders()[0])
	want(t, "watch before he moves", WatchOn(s.viewOf(Defender), s.chitOf(0)), Watch{Need: 7, Shooters: 1})
	s.passTo(rules.AskMove, &s.defenders()[2])
	want(t, "watch after", WatchOn(s.viewOf(Defender), s.chitOf(0)), Watch{Need: 5, Shooters: 1})
}

func TestAChitHasAdvancedOnceItIsOutOfTheStartingBand(t *testing.T) {
	s := pose(t, stage{attackers: "{type: verminkin, at: [40, 1.5]}", defenders: guard})
	want(t, "at the start", Advanced(s.viewOf(Defender), s.chitOf(0)), false)
	s.move(s.chitOf(0), rules.Move, 40, 3)
	want(t, "after a step", Advanced(s.viewOf(Defender), s.chitOf(0)), true)
}
