package replay

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/skirmish/skirmish/configs"
	"github.com/skirmish/skirmish/env/scenario"
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

// Limits on a game, which bound the memory that a damaged file can claim. A stock game has about a thousand events.
const (
	// MaxSize is the longest line, in bytes.
	MaxSize = 32 << 20
	// MaxEvents is the most events in a game, and the most actions.
	MaxEvents = 250_000
	// maxPart is the longest config, outcome or entry of a list, in bytes.
	maxPart = configs.MaxSize
)

func errTooLong() error { return configs.Errorf("", "a game's line is limited to %d MiB", MaxSize>>20) }

// Reader reads a replay file a game at a time.
type Reader struct {
	lines  *bufio.Scanner
	source string
	line   int
}

// NewReader returns a reader whose errors call the file source.
func NewReader(r io.Reader, source string) *Reader {
	lines := bufio.NewScanner(transform.NewReader(r, unicode.BOMOverride(transform.Nop)))
	lines.Buffer(nil, MaxSize+len("\r\n"))
	return &Reader{lines: lines, source: source}
}

// Read returns the next game, or io.EOF after the last. It passes over blank lines. After a damaged game it can go on
// to the next, unless the line was too long.
func (r *Reader) Read() (*Game, error) {
	if err := r.Skip(); err != nil {
		return nil, err
	}
	g, err := Parse(r.lines.Bytes())
	return g, r.locate(err, r.line)
}

// Skip passes over the next game without looking inside it, which is far quicker than Read. It returns io.EOF if there
// is none.
func (r *Reader) Skip() error {
	for r.lines.Scan() {
		if r.line++; len(trim(r.lines.Bytes())) > 0 {
			return nil
		}
	}
	switch err := r.lines.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		return r.locate(errTooLong(), r.line+1)
	case err != nil:
		return err
	}
	return io.EOF
}

// Line returns the line that the last game was read from, counting from 1.
func (r *Reader) Line() int { return r.line }

func (r *Reader) locate(err error, line int) error {
	if fault, ok := errors.AsType[*configs.Error](err); ok {
		fault.Source, fault.Line = r.source, line
	}
	return err
}

func trim(line []byte) []byte { return bytes.TrimSpace(bytes.TrimPrefix(line, []byte("\ufeff"))) }

// Parse reads one game. It refuses an unknown, repeated or missing field, and any value that could not be drawn. It
// does not look inside the config, which [Game.Verify] and [Game.Resume] do.
func Parse(line []byte) (*Game, error) {
	if line = trim(line); len(line) > MaxSize {
		return nil, errTooLong()
	}
	if string(line) == "{" || bytes.HasPrefix(line, []byte("[")) {
		return nil, configs.Errorf("", "a replay holds one whole game on each line, with no list round them (jq -c writes that form)")
	}
	var head struct{ Format *int }
	if err := json.Unmarshal(line, &head); err != nil {
		return nil, configs.Errorf("", "this is not a game in a replay: %s", explain(err))
	}
	switch {
	case head.Format == nil:
		return nil, configs.Errorf("", "this is not a game in a replay: it has no format number")
	case *head.Format < 1 || *head.Format > Format:
		return nil, configs.Errorf("format", "is %d, but this version of Skirmish reads formats 1 to %d", *head.Format, Format)
	}
	g := new(Game)
	if err := g.read(json.NewDecoder(bytes.NewReader(line))); err != nil {
		return nil, err
	}
	if err := g.check(); err != nil {
		return nil, err
	}
	return g, nil
}

type field struct {
	name     string
	required bool
	read     func(stream *json.Decoder) error
}

func (g *Game) fields() []field {
	return []field{
		{"format", true, value(&g.Format)},
		{"scenario", true, value(&g.Scenario)},
		{"rules_revision", true, value(&g.RulesRevision)},
		{"config", true, value(&g.Config)},
		{"seed", true, g.readSeed},
		{"seats", true, list(&g.Seats, rules.MaxSeats)},
		{"agents", false, list(&g.Agents, rules.MaxSeats)},
		{"table", true, value(&g.Table)},
		{"terrain", true, list(&g.Terrain, table.MaxPieces)},
		{"models", true, list(&g.Models, rules.MaxModels)},
		{"actions", true, list(&g.Actions, MaxEvents)},
		{"reseeds", false, list(&g.Reseeds, MaxEvents)},
		{"events", true, list(&g.Events, MaxEvents)},
		{"outcome", false, value(&g.Outcome)},
	}
}

// read takes the fields one by one, so that lists are bounded as they grow and errors say where they are.
// The stream is known to hold one well-formed object.
func (g *Game) read(stream *json.Decoder) error {
	fields := g.fields()
	names, seen := convert(fields, func(f field) string { return f.name }), make([]bool, len(fields))
	for _, _ = stream.Token(); stream.More(); {
		key, _ := stream.Token()
		i, err := configs.Choose("", "field", fmt.Sprint(key), names)
		if err != nil {
			return err
		}
		if seen[i] {
			return configs.Errorf(names[i], "is given twice")
		}
		seen[i] = true
		if err := fields[i].read(stream); err != nil {
			return configs.Under(names[i], err)
		}
	}
	for i, f := range fields {
		if f.required && !seen[i] {
			return configs.Errorf(f.name, "is missing")
		}
	}
	return nil
}

func (g *Game) readSeed(stream *json.Decoder) error {
	// A number would not do: most JSON tools round those above 2^53, which would give another game in silence.
	var text string
	err := stream.Decode(&text)
	if err == nil {
		g.Seed, err = strconv.ParseUint(text, 10, 64)
	}
	if err != nil {
		return configs.Errorf("", `expected a string of digits below 2^64, such as "42"`)
	}
	return nil
}

func value[T any](into *T) func(*json.Decoder) error {
	return func(stream *json.Decoder) error {
		var raw json.RawMessage
		err := stream.Decode(&raw)
		if len(raw) > maxPart {
			return configs.Errorf("", "is over %d MiB", maxPart>>20)
		}
		if err == nil {
			strict := json.NewDecoder(bytes.NewReader(raw))
			strict.DisallowUnknownFields()
			err = strict.Decode(into)
		}
		if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
			return configs.Errorf(wrong.Field, "%s", explain(err))
		} else if err != nil {
			return configs.Errorf("", "%s", explain(err))
		}
		return nil
	}
}

func list[T any](into *[]T, most int) func(*json.Decoder) error {
	return func(stream *json.Decoder) error {
		if open, _ := stream.Token(); open != json.Delim('[') {
			return configs.Errorf("", "expected a list")
		}
		for *into = []T{}; stream.More(); {
			if len(*into) == most {
				return configs.Errorf("", "has more than %d entries", most)
			}
			var item T
			if err := value(&item)(stream); err != nil {
				return configs.Under(fmt.Sprintf("[%d]", len(*into)), err)
			}
			*into = append(*into, item)
		}
		_, err := stream.Token()
		return err
	}
}

var expectations = map[reflect.Kind]string{
	reflect.Bool: "true or false", reflect.Int: "a whole number", reflect.Int8: "a whole number below 128",
	reflect.Float64: "a number", reflect.String: "a string", reflect.Slice: "a list",
	reflect.Map: "an object", reflect.Struct: "an object",
}

// explain words an error from encoding/json without Go's type names.
func explain(err error) string {
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Sprintf("expected %s, found %.40s", expectations[wrong.Type.Kind()], wrong.Value)
	}
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Sprintf("%v at byte %d", syntax, syntax.Offset)
	}
	return fmt.Sprintf("%.100s", strings.TrimPrefix(err.Error(), "json: "))
}

func (g *Game) check() error {
	if _, _, err := g.Start(); err != nil {
		return err
	}
	d := decoder{seats: g.Seats}
	d.need("scenario", g.Scenario != "")
	for i, seat := range g.Seats {
		if seat == "" || slices.Contains(g.Seats[:i], seat) {
			d.fail("seats", "each needs a name of its own")
		}
	}
	if len(g.Agents) != 0 && len(g.Agents) != len(g.Seats) {
		d.fail("agents", "names %d for %d seats", len(g.Agents), len(g.Seats))
	}
	after := 0
	for i, r := range g.Reseeds {
		if g.Format == 1 {
			d.fail("reseeds", "need format 2")
		}
		after = d.between(fmt.Sprintf("reseeds[%d].after", i), r.After, after, MaxEvents)
	}
	if g.Outcome != nil {
		d.set("outcome.winners", "seat", g.Outcome.Winners, g.Seats)
	}
	if _, known := scenario.Find(g.Scenario); known { // or else its own kinds of action are not known either
		g.actions(&d)
	}
	return d.err
}

func (g *Game) actions(d *decoder) []rules.Action {
	return each(d, "actions", g.Actions, func(_ int, a *Action) rules.Action { return d.action(*a) })
}
