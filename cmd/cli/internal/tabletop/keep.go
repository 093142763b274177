package tabletop

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"slices"

	"github.com/skirmish/skirmish/env/protocol"
	"github.com/skirmish/skirmish/env/render"
	"github.com/skirmish/skirmish/rules"
)

// idFor names the game that a request makes, so that the same request sent again finds it, even after a restart.
func idFor(ticket string) string {
	sum := sha256.Sum256([]byte(cmp.Or(ticket, rand.Text())))
	return hex.EncodeToString(sum[:12])
}

// take returns a game, locked, from the shelf or else from its file. The file wins if another server has changed it.
func (s *Server) take(ctx context.Context, id string) (*game, error) {
	if g := s.games.find(id); g != nil {
		g.mu.Lock()
		if !s.saves.overtook(id, g.Revision) {
			return g, nil
		}
		g.mu.Unlock()
		s.games.drop(id)
	}
	g, err := s.restore(ctx, id)
	if err != nil {
		return nil, err
	}
	g.id = id
	g = s.games.add(g)
	g.mu.Lock()
	return g, nil
}

// restore opens a saved game. If today's rules play it otherwise it cannot go on, and opens as a replay.
func (s *Server) restore(ctx context.Context, id string) (*game, error) {
	c, recorded, err := s.saves.read(id, true)
	if err != nil {
		return nil, err
	}
	if _, err := recorded.Load(); err != nil { // another program may have the scenario, so its secrets are kept
		return nil, err
	}
	g, err := s.replayOf(ctx, recorded, &source{Name: "A saved game", Number: 1, Games: 1})
	if err != nil || g.live == nil {
		return g, err
	}
	g.name, g.person, g.progress, g.recorded, g.source = c.Name, rules.Seat(c.Person), c.progress, nil, nil
	if !g.on() {
		return g, nil
	}
	if g.table == nil {
		return nil, refuse(protocol.NotFound, "%.60q is not on offer here", recorded.Scenario)
	}
	players := slices.Clone(g.players)
	players[g.person] = ""
	if g.seated, err = g.table.seat(players, g.seats); err != nil {
		return nil, err
	}
	return g, g.spare(ctx)
}

// keep saves a game in which the person has a seat. If the disk refuses, the game goes on, and its reports say so.
func (s *Server) keep(g *game) error {
	if g.person == rules.Nobody {
		return nil
	}
	var v rules.View
	whole := g.whole()
	g.live.View(g.person, &v)
	c := &cover{saveFormat, summary{g.name, g.sides(), int(g.person), v.Turn, ""}, g.progress}
	if c.Revision++; whole.Outcome != nil {
		c.Result = render.Verdict(whole.Outcome, g.seats, g.forces())
	} else if g.Stopped {
		c.Result = "Ended early"
	}
	switch err := s.saves.write(g.id, c, whole); {
	case err == nil:
		g.Revision++
		g.unsaved.Store(nil)
	case errors.Is(err, errOvertook), errors.Is(err, errGone):
		s.games.drop(g.id)
		return err
	default:
		g.unsaved.Store(new(err.Error()))
	}
	return nil
}
