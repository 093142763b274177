package tabletop

import (
	"bytes"
	"context"
	"encoding/json"
	"log"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"testing"

	"github.com/skirmish/skirmish/agents"
	"github.com/skirmish/skirmish/configs"
	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/env/protocol"
	"github.com/skirmish/skirmish/env/replay"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

type fields = map[string]any

// page stands in for the browser.
type page struct {
	t      testing.TB
	server *Server
	log    bytes.Buffer
	// last is the last report.
	last report
}

// open serves one table, whose nth game has the seed first+n.
func open(t testing.TB, first uint64, scenario string, settings ...string) *page {
	s := must(env.Load(scenario, settings...))
	table := Table{Name: scenario, Scenario: s, Adviser: must(agents.Named("champion", s)).(env.Critic)}
	for _, name := range []string{"scripted", "random"} {
		table.Agents = append(table.Agents, Agent{name, must(agents.Named(name, s))})
	}
	table.Deputies, table.Document = table.Agents[:1], must(configs.Named(scenario))
	p := &page{t: t}
	p.server = must(New(t.Context(), Config{
		Tables: []Table{table}, Seed: func(n int) uint64 { return first + uint64(n) }, Log: log.New(&p.log, "", 0),
	}))
	return p
}

// saving gives the server a folder for games. Without one they are kept in memory alone, which is quicker.
func (p *page) saving() *page {
	p.server.config.Saves = filepath.Join(p.t.TempDir(), "games")
	p.server.saves = saves(p.server.config.Saves)
	return p
}

// another is a second server with the same folder, as after a restart, and a page that has the same game.
func (p *page) another() *page {
	return &page{t: p.t, server: must(New(p.t.Context(), p.server.config)), last: p.last}
}

func (p *page) game() *game { return p.server.games.find(p.last.Game) }

func started(t *Table, seated []Agent, seed uint64) *game {
	return must(newGame(context.Background(), t.Name, t, seated, &env.Recording{Scenario: t.Scenario, Seed: seed}))
}

func decoded[T any](reply []byte) (value T) {
	if refusal := refusalIn(reply); refusal.Code != "" {
		panic(refusal.Message)
	}
	must(0, json.Unmarshal(reply, &value))
	return value
}

func (p *page) post(ctx context.Context, path, mediaType string, body []byte) []byte {
	r := httptest.NewRequestWithContext(ctx, http.MethodPost, "http://localhost:7780"+path, bytes.NewReader(body))
	r.Header.Set("Content-Type", mediaType)
	w := httptest.NewRecorder()
	p.server.ServeHTTP(w, r)
	return w.Body.Bytes()
}

// send makes a request about the last report's game and decision.
func (p *page) send(op string, request fields) []byte {
	all := fields{"op": op, "game": p.last.Game, "decision": p.last.Decision}
	for key, value := range request {
		all[key] = value
	}
	return p.post(p.t.Context(), "/request", "application/json", must(json.Marshal(all)))
}

func refusalIn(reply []byte) protocol.Error {
	var refused struct{ Error protocol.Error }
	_ = json.Unmarshal(reply, &refused) // what is not JSON is no refusal
	return refused.Error
}

func (p *page) read(reply []byte) *report {
	p.t.Helper()
	p.last = report{}
	if err := json.Unmarshal(reply, &p.last); err != nil || p.last.Game == "" {
		p.t.Fatalf("this is no report: %.300s", reply)
	}
	return &p.last
}

// do makes a request that must succeed, and then lets the agents play.
func (p *page) do(op string, request fields) *report {
	p.t.Helper()
	for p.read(p.send(op, request)); p.last.Waiting; {
		p.read(p.send("advance", nil))
	}
	return &p.last
}

// whim picks an action as a careless person might, pointing anywhere on the table or a little off it.
func whim(v *replay.View, rng *rand.Rand) replay.Action {
	options := v.Decision.Options
	o := options[max(rng.IntN(len(options)), rng.IntN(len(options)))]
	to := replay.Point{rng.Float64()*(v.Table.Width+4) - 2, rng.Float64()*(v.Table.Depth+4) - 2}
	return replay.Action{Kind: o.Kind, Target: o.Target, To: &to}
}
