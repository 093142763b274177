package tabletop

import (
	"hash/crc32"
	"path/filepath"
	"strings"

	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/env/render"
	"github.com/skirmish/skirmish/env/replay"
	"github.com/skirmish/skirmish/env/scenario"
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/roster"
)

// offer is a table as the page sets it up.
type offer struct {
	Name  string      `json:"name"`
	Title string      `json:"title"`
	About string      `json:"about"`
	Seats []seatOffer `json:"seats"`
	// Presets is nil if the forces cannot be chosen.
	Presets []string `json:"presets"`
	// Ground, Table and Terrain are those of a sample game, for a picture.
	Ground  string         `json:"ground"`
	Table   replay.Size    `json:"table"`
	Terrain []replay.Piece `json:"terrain"`
}

type seatOffer struct {
	Name   string   `json:"name"`
	Force  string   `json:"force"`
	Role   string   `json:"role"`
	Agents []string `json:"agents"`
}

func (s *Server) hello() any {
	var offers []offer
	for i := range s.config.Tables {
		offers = append(offers, s.config.Tables[i].offer())
	}
	reply := map[string]any{"tables": offers, "max_roster": roster.MaxSize}
	if s.config.Replay != "" {
		reply["replay"] = map[string]any{"name": filepath.Base(s.config.Replay), "number": s.config.Game}
	}
	return reply
}

func (t *Table) offer() offer {
	seats, forces := t.Scenario.Spec().Seats, render.Sides(t.Scenario)
	o := offer{Name: t.Name, Title: titleOf(t.Name), About: t.About, Presets: t.presets()}
	o.Ground = replay.VocabularyOf(t.Scenario.Vocabulary()).Ground
	if v := sample(t.Scenario); v != nil {
		view := replay.ViewOf(v, seats)
		o.Table, o.Terrain = view.Table, view.Terrain
	}
	for seat, name := range seats {
		o.Seats = append(o.Seats, seatOffer{name, forces[seat], render.Role(name), t.agentsFor(rules.Seat(seat))})
	}
	return o
}

// sample returns the start of a game that nobody plays, or nil if the rules panic, so that the other tables still open.
func sample(s *env.Scenario) *rules.View {
	defer func() { _ = recover() }() // starting a real game reports it
	game, v := env.New(s), new(rules.View)
	game.Reset(uint64(crc32.ChecksumIEEE([]byte(s.Name())))) // scenarios that scatter alike still get pictures of their own
	game.View(0, v)
	return v
}

// titleOf gives a variant its scenario's title and the rest of its name. Any other name, such as a file's, stays.
func titleOf(name string) string {
	definition, _ := scenario.Find(name)
	switch title := definition.Vocabulary.OrEmpty().Title; {
	case title == "":
		return name
	case name == definition.Name:
		return title
	default:
		return title + ": " + strings.TrimPrefix(name, definition.Name+"-")
	}
}

// inSquads reports whether a registered scenario's models move as units, which a replay's cards do not tell.
func inSquads(name string) bool {
	s, err := env.Load(name)
	if err != nil {
		return false
	}
	v := sample(s)
	return v != nil && len(v.Units) > 0
}
