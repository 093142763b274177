package protocol_test

import (
	"testing"

	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/env/protocol"
)

func FuzzAnAgentsFrameIsRefusedOrGivesALegalAction(f *testing.F) {
	for _, seed := range []string{
		"", "null", `{"op":"hello","views":true}`, `{"actions":[0]}`, `{"actions":[null]}`, `{"actions":[{"kind":"place","to":[1,1]}]}`,
		`{"actions":[{"kind":"nap"}]}`, "\x81\xa7actions\xc4\x04\x00\x00\x00\x00", "\x81\xa7actions\xc4\x04\xff\xff\xff\x7f",
	} {
		f.Add([]byte(seed))
	}
	s, err := env.Load("assassin")
	if err != nil {
		f.Fatal(err)
	}
	f.Fuzz(func(t *testing.T, body []byte) {
		game := env.New(s)
		_, notHello := protocol.NewDialogue(body)
		choices, err := protocol.ReadChoices(body, []*env.Decision{game.Decision()})
		if err != nil {
			return
		}
		if err := game.Play(choices[0].Action); err != nil || notHello == nil {
			t.Errorf("%q passed: %v, %v", body, err, notHello)
		}
	})
}
