package tabletop

import (
	"context"
	"encoding/json"
	"io"
	"net/http"
	"slices"
	"strconv"

	"github.com/skirmish/skirmish/env/protocol"
	"github.com/skirmish/skirmish/env/replay"
	"github.com/skirmish/skirmish/rules"
)

// maxRequest is far more than any request takes.
const maxRequest = 1 << 16

// request has the fields of every op. The page is served by the same binary, so this is no public interface.
type request struct {
	Op string `json:"op"`

	// Table and Players are for start. An empty name among the players is the person.
	Table   int      `json:"table"`
	Players []string `json:"players"`
	// Number is the game for open to take from the replay on the command line.
	Number int `json:"number"`

	// Game names the game that the other ops are about.
	Game string `json:"game"`
	vantage
	// From is where the page stood before it changed seats.
	From   *vantage      `json:"from"`
	Action replay.Action `json:"action"`
	// Decision is the number of the decision that Action answers, so that a second click cannot answer the next.
	Decision int `json:"decision"`
}

// vantage is a seat, or "all", and a count of the events that it has seen.
type vantage struct {
	Seat  string `json:"seat"`
	Since int    `json:"since"`
}

func (s *Server) request(h *http.Request) (any, error) {
	var r request
	body, err := io.ReadAll(io.LimitReader(h.Body, maxRequest+1)) // only a request read to its end notices the page go
	if err == nil && len(body) > maxRequest {
		return nil, refuse(protocol.Limit, "a request is limited to %d bytes", maxRequest)
	}
	if err == nil {
		err = json.Unmarshal(body, &r)
	}
	if err != nil {
		return nil, refuse(protocol.BadRequest, "%v", err)
	}
	switch ctx := h.Context(); r.Op {
	case "hello":
		return s.hello(), nil
	case "start":
		return s.shelve(s.start(r.Table, r.Players))
	case "open":
		if s.config.Replay == "" {
			return nil, refuse(protocol.NotFound, "skirmish view was given no replay")
		}
		return s.shelve(openFile(ctx, s.config.Replay, r.Number))
	default:
		return s.aboutGame(ctx, &r)
	}
}

func (s *Server) upload(h *http.Request) (any, error) {
	defer io.Copy(io.Discard, h.Body) //nolint:errcheck // a browser that is cut off while sending drops the reply
	query := h.URL.Query()
	number, err := strconv.Atoi(query.Get("number"))
	if err != nil {
		return nil, refuse(protocol.BadRequest, "number must be a game's, counting from 1")
	}
	return s.shelve(openReplay(h.Context(), h.Body, query.Get("name"), number))
}

// shelve keeps a new game, and replies with its beginning.
func (s *Server) shelve(g *game, err error) (any, error) {
	if err != nil {
		return nil, err
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	s.games.add(g)
	return g.report(g.usualViewer(), 0)
}

func (s *Server) aboutGame(ctx context.Context, r *request) (any, error) {
	g := s.games.find(r.Game)
	if g == nil {
		return nil, refuse(protocol.NotFound, "the server no longer has this game")
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	viewer, err := g.viewer(r.vantage)
	if err != nil {
		return nil, err
	}
	switch r.Op {
	case "view":
		if r.From != nil {
			return g.reportFrom(viewer, *r.From)
		}
	case "advance":
		err = g.advance(ctx, viewer)
	case "play":
		err = g.play(r.Decision, r.Action)
	case "stop":
		g.stopped = true
	case "aim":
		return g.aim(r.Decision, r.Action)
	case "hint":
		return g.hint(ctx, r.Decision)
	case "record":
		return g.record()
	default:
		err = refuse(protocol.BadRequest, "unknown op %.40q", r.Op)
	}
	if err != nil {
		return nil, err
	}
	return g.report(viewer, r.Since)
}

func (s *Server) start(index int, players []string) (*game, error) {
	if index < 0 || index >= len(s.config.Tables) {
		return nil, refuse(protocol.NotFound, "there is no table %d", index)
	}
	t := &s.config.Tables[index]
	seats := t.Scenario.Spec().Seats
	if len(players) != len(seats) {
		return nil, refuse(protocol.BadRequest, "%d players were named for %d seats", len(players), len(seats))
	}
	seated := make([]Agent, len(seats))
	for seat, name := range players {
		i := slices.IndexFunc(t.Agents, func(a Agent) bool { return a.Name == name && a.plays(rules.Seat(seat)) })
		switch {
		case name == "" && slices.Index(players, "") < seat:
			return nil, refuse(protocol.BadRequest, "a person can take only one seat")
		case name == "":
		case i < 0:
			return nil, refuse(protocol.NotFound, "no agent called %.60q plays %s", name, seats[seat])
		default:
			seated[seat] = t.Agents[i]
		}
	}
	return newGame(t, seated, s.config.Seed(s.games.nextNumber())), nil
}
