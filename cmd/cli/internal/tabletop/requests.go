package tabletop

import (
	"cmp"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"strconv"

	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/env/protocol"
	"github.com/skirmish/skirmish/env/replay"
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/roster"
)

// maxRequest has room for the largest roster in every seat, in base 64.
const maxRequest = rules.MaxSeats*roster.MaxSize*4/3 + 1<<16

// maxTicket is far longer than the page's.
const maxTicket = 100

// request has the fields of every op. The page is served by the same binary, so this is no public interface.
type request struct {
	Op string `json:"op"`
	// Ticket is new for each thing that the page wants done, and the same when it only tries again.
	Ticket string `json:"ticket"`

	// Table and Forces are for start, muster and odds, and Players for start and branch. An empty name is the person.
	Table   int           `json:"table"`
	Forces  []forceChoice `json:"forces"`
	Players []string      `json:"players"`
	// Number is the game for open to take from the replay on the command line, or the first that odds plays, up to End.
	Number int `json:"number"`
	End    int `json:"end"`

	// Game names the game that the other ops are about, and Edition is the one that the page's events are from.
	Game    string `json:"game"`
	Edition int    `json:"edition"`
	vantage
	// From is where the page stood before it changed seats.
	From   *vantage      `json:"from"`
	Action replay.Action `json:"action"`
	// Decision is the number of the decision that is answered or undone from, so that a second click cannot answer the next.
	Decision int `json:"decision"`
	// Way is how to settle like questions, and Price what an undo may cost.
	Way   string `json:"way"`
	Price string `json:"price"`
}

// vantage is a seat, or "all", and a count of the events that it has seen.
type vantage struct {
	Seat  string `json:"seat"`
	Since int    `json:"since"`
}

func (s *Server) request(h *http.Request) (any, error) {
	var r request
	body, err := io.ReadAll(io.LimitReader(h.Body, maxRequest+1)) // only a request read to its end notices the page go
	if err == nil {
		err = json.Unmarshal(body, &r)
	}
	switch {
	case len(body) > maxRequest || len(r.Ticket) > maxTicket:
		return nil, refuse(protocol.Limit, "a request is limited to %d bytes, and its ticket to %d", maxRequest, maxTicket)
	case err != nil:
		return nil, refuse(protocol.BadRequest, "%v", err)
	}
	switch ctx := h.Context(); r.Op {
	case "hello":
		return s.hello(), nil
	case "saved":
		return s.saves.list()
	case "delete":
		s.games.drop(r.Game)
		return struct{}{}, s.saves.remove(r.Game)
	case "start", "muster", "odds":
		return s.aboutTable(ctx, &r)
	case "branch":
		return s.begin(ctx, r.Ticket, func() (*game, error) { return s.branch(ctx, &r) })
	case "open":
		if s.config.Replay == "" {
			return nil, refuse(protocol.NotFound, "skirmish view was given no replay")
		}
		return s.begin(ctx, r.Ticket, func() (*game, error) { return s.openFile(ctx, s.config.Replay, r.Number) })
	default:
		return s.aboutGame(ctx, &r)
	}
}

func (s *Server) upload(h *http.Request) (any, error) {
	defer io.Copy(io.Discard, h.Body) //nolint:errcheck // a browser that is cut off while sending drops the reply
	ctx, query := h.Context(), h.URL.Query()
	number, err := strconv.Atoi(query.Get("number"))
	if err != nil {
		return nil, refuse(protocol.BadRequest, "number must be a game's, counting from 1")
	}
	return s.begin(ctx, "", func() (*game, error) { return s.openReplay(ctx, h.Body, query.Get("name"), number) })
}

func (s *Server) aboutTable(ctx context.Context, r *request) (any, error) {
	t, err := s.table(r.Table)
	switch {
	case err != nil:
		return nil, err
	case r.Op == "muster":
		return t.muster(r.Forces)
	case r.Op == "odds":
		return t.try(ctx, r.Forces, r.Number, r.End)
	}
	return s.begin(ctx, r.Ticket, func() (*game, error) {
		scenario, _, err := t.with(r.Forces)
		if err != nil {
			return nil, err
		}
		seated, err := t.seat(r.Players, scenario.Spec().Seats)
		if err != nil {
			return nil, err
		}
		return newGame(ctx, t.Name, t, seated, &env.Recording{Scenario: scenario, Seed: s.config.Seed(s.games.nextNumber())})
	})
}

func (s *Server) branch(ctx context.Context, r *request) (*game, error) {
	g, err := s.take(ctx, r.Game)
	if err != nil {
		return nil, err
	}
	defer g.mu.Unlock()
	viewer, err := g.viewer(r.vantage)
	if err != nil {
		return nil, err
	}
	return g.branch(ctx, viewer, r.Since, r.Players)
}

// begin makes a game, unless that ticket has made it already, and replies with all of it so far.
func (s *Server) begin(ctx context.Context, ticket string, build func() (*game, error)) (any, error) {
	id := idFor(ticket)
	g, err := s.take(ctx, id)
	if err == nil {
		defer g.mu.Unlock()
		return g.report(g.usualViewer(), 0)
	}
	if g, err = build(); err == nil {
		err = g.spare(ctx)
	}
	if err != nil {
		return nil, err
	}
	g.id = id
	g = s.games.add(g)
	g.mu.Lock()
	defer g.mu.Unlock()
	if err := s.keep(g); err != nil {
		return nil, err
	}
	return g.report(g.usualViewer(), 0)
}

func (s *Server) aboutGame(ctx context.Context, r *request) (any, error) {
	g, err := s.take(ctx, r.Game)
	if err != nil {
		return nil, err
	}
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
	case "aim":
		return g.aim(r.Decision, r.Action)
	case "hint":
		return g.hint(ctx, r.Decision)
	case "record":
		return g.record()
	case "review":
		return g.review(ctx, viewer)
	default:
		if err := s.change(ctx, g, viewer, r); err != nil {
			return nil, err
		}
	}
	if r.Edition != g.Edition {
		r.Since = 0
	}
	return g.report(viewer, r.Since)
}

// change obeys a request once, however often it comes, and saves whatever it did, even if it then failed.
func (s *Server) change(ctx context.Context, g *game, viewer rules.Seat, r *request) (err error) {
	if r.Ticket != "" && r.Ticket == g.Ticket {
		return nil
	}
	decided, stopped, played := g.Decided, g.Stopped, g.played()
	switch r.Op {
	case "advance":
		err = g.advance(ctx, viewer)
	case "play":
		err = g.play(ctx, r.Decision, r.Action)
	case "settle":
		err = g.settle(ctx, r.Decision, r.Way, r.Action)
	case "undo":
		err = g.undo(ctx, r.Decision, r.Price)
	case "stop":
		g.Stopped = true
	default:
		err = refuse(protocol.BadRequest, "unknown op %.40q", r.Op)
	}
	if g.Decided != decided {
		g.Ticket = r.Ticket
	} else if g.Stopped == stopped && g.played() == played {
		return err
	}
	return cmp.Or(s.keep(g), err)
}
