package snatch

import (
	"fmt"

	"github.com/skirmish/skirmish/configs"
	"github.com/skirmish/skirmish/rules/dice"
	"github.com/skirmish/skirmish/rules/squad"
	"github.com/skirmish/skirmish/rules/table"
)

// checkRoom rehearses a set-up among the config's own terrain, and refuses a config that would leave anyone out.
func (s *scenario) checkRoom() error {
	g := s.emptyGame()
	index := 0
	for seat, army := range s.armies {
		corner := s.corners()[seat]
		for i, unit := range army.Squads {
			at := corner
			if unit.At != nil {
				at = unit.At.Point()
			}
			if !g.Deploy(&g.Units[index], at, squad.Anywhere) {
				return s.noRoom(seat, i, index)
			}
			index++
		}
	}
	if err := s.checkRoomToDeal(); err != nil {
		return err
	}
	_, ok := s.table.Nearest(g.centre(), func(p table.Point) bool {
		return p.Within(g.centre(), hostageCircle) && s.table.Fits(table.Base{At: p, Radius: hostageCards[0].Radius})
	})
	if !ok && len(s.hostagesAt) == 0 {
		return configs.Errorf("table.terrain", "the terrain leaves no room for a hostage within %v of the centre", hostageCircle)
	}
	return nil
}

// checkRoomToDeal rehearses a few pairs of random armies among fixed terrain.
func (s *scenario) checkRoomToDeal() error {
	const pairs = 8
	if s.dealer == nil || len(s.table.Pieces()) == 0 {
		return nil
	}
	for seed := range uint64(pairs) {
		g := s.emptyGame()
		g.Dice = dice.Seeded(seed)
		g.Deal(s.dealer)
		for i := range g.Units {
			if u := &g.Units[i]; !g.Deploy(u, s.corners()[u.Seat], squad.Anywhere) {
				return configs.Errorf("table.terrain", "the terrain leaves no room to deploy random armies")
			}
		}
	}
	return nil
}

func (s *scenario) corners() [2]table.Point { return [...]table.Point{{}, s.table.Bounds().Max} }

// emptyGame returns a game with nothing on the table but its fixed terrain.
func (s *scenario) emptyGame() *game {
	g := s.NewGame().(*game)
	g.Start(g, 0, &s.armies, s.length, nil)
	g.Table = *s.table
	return g
}

// noRoom finds out what keeps unit i of a seat, which is unit index of the game, off the table.
func (s *scenario) noRoom(seat, i, index int) error {
	g, size := s.emptyGame(), s.table.Bounds().Size()
	u, path := &g.Units[index], fmt.Sprintf("forces[%d].units[%d]", seat, i)
	name := fmt.Sprintf("%s (%q)", path, g.Lead(u).Name)
	if g.Deploy(u, g.centre(), squad.Anywhere) {
		return configs.Errorf("forces", "the armies do not fit on the %v by %v table: the units before %s leave it no room",
			size.X, size.Y, name)
	}
	if g.Table.Clear(size.X, size.Y); g.Deploy(u, g.centre(), squad.Anywhere) {
		return configs.Errorf("table.terrain", "the terrain leaves no room to deploy %s", name)
	}
	return configs.Errorf(path, "%d bases this wide cannot form up in coherency on a %v by %v table", u.Size, size.X, size.Y)
}
