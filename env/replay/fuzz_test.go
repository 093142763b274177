package replay_test

import (
	"bytes"
	"errors"
	"os"
	"strings"
	"testing"
	"unicode"

	"github.com/skirmish/skirmish/configs"
	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/env/render"
	"github.com/skirmish/skirmish/env/replay"
	"github.com/skirmish/skirmish/rules"
)

// Whatever the reader accepts can be told, played again and written back.
func FuzzParse(f *testing.F) {
	f.Add(must(os.ReadFile("testdata/format1.jsonl")))
	begun := env.NewRecorded(must(env.Load("assassin")))
	must(0, begun.Step(0))
	f.Add(lineOf(begun))
	f.Add([]byte(`{"format":1,"events":[{}],"config":{"a":[[]]}}`))

	f.Fuzz(func(t *testing.T, data []byte) {
		safe := func(text string) {
			if strings.ContainsFunc(text, func(r rune) bool { return r != '\n' && unicode.IsControl(r) }) {
				t.Fatalf("%q holds a control character", text)
			}
		}
		g, err := replay.Parse(data)
		if err != nil {
			if _, is := errors.AsType[*configs.Error](err); !is {
				t.Fatalf("%v is no config error", err)
			}
			safe(err.Error())
			return
		}
		safe(must(render.Account(g, rules.Referee)))
		if err := g.Verify(t.Context()); err != nil {
			safe(err.Error())
		}
		line := must(g.Line())
		if again := must(must(replay.Parse(line)).Line()); !bytes.Equal(line, again) {
			t.Fatalf("%s was written back as %s", line, again)
		}
	})
}
