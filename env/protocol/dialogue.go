package protocol

import (
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"

	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/env/internal/wire"
	"github.com/skirmish/skirmish/env/replay"
	"github.com/skirmish/skirmish/rules"
)

// A Dialogue is the protocol with the parts reversed, as docs/agents.md describes it: we put decisions to an outside
// agent, and read its answers. It does no input or output, and is not safe for concurrent use.
type Dialogue struct {
	// Encoding is the one that the agent asked for, or "". Views says that it takes views in place of observations.
	Encoding string
	Views    bool

	json  bool
	frame *reply
	// told is the scenario whose spec the agent was last sent.
	told  *env.Scenario
	games map[uint64]*acquaintance
}

// An acquaintance is what the agent has been told of one game.
type acquaintance struct {
	number  int32
	episode uint64
	asked   rules.Seats
}

// ReadFrame returns the body of an agent's next frame.
func ReadFrame(r io.Reader) ([]byte, error) { return wire.ReadFrame(r, nil, MaxRequest) }

// NewDialogue reads an agent's hello, whose form, JSON or msgpack, is that of all the frames to it.
func NewDialogue(hello []byte) (*Dialogue, error) {
	r := readMessage(hello)
	r.allow("op", "encoding", "views")
	r.need("op").choice("hello")
	d := &Dialogue{Views: r.get("views").flag(), json: r.json, frame: newReply(), games: map[uint64]*acquaintance{}}
	if encodings, f := []string{env.Flat, env.Entities}, r.get("encoding"); f.given() {
		d.Encoding = encodings[f.choice(encodings...)]
	}
	return d, fault(r)
}

func readMessage(body []byte) *request {
	r, scan := new(request), wire.Scan
	if wire.IsJSON(body) {
		scan = wire.ScanJSON
	}
	message, err := scan(body)
	r.start(message, wire.IsJSON(body))
	if err != nil || message.Kind() != wire.Map {
		r.err = refuse(BadRequest, "a frame must hold one JSON object or msgpack map, not %s", quote(string(body)))
	}
	return r
}

// fault leaves out the code, which is for a client.
func fault(r *request) error {
	if r.err == nil {
		return nil
	}
	return errors.New(classify(r.err).Message)
}

// Ask returns the frame that puts one or more decisions. They must have one spec.
func (d *Dialogue) Ask(decisions []*env.Decision) ([]byte, error) {
	w, n := d.frame, len(decisions)
	w.begin(wire.Begin(nil), d.json)
	w.put("op", "act")
	if s := decisions[0].Scenario(); d.told == nil || !sameSpec(s, d.told) {
		spec := specOf(s.Spec())
		spec.Vocabulary = replay.VocabularyOf(s.Vocabulary())
		w.put("spec", spec)
		d.told = s
	}
	game, seat, first, luck := make([]int32, n), make([]int8, n), make([]uint8, n), make([]uint64, n)
	for i, decision := range decisions {
		g := d.recognise(decision)
		if !g.asked.Has(decision.Seat()) {
			first[i] = 1
		}
		g.asked |= rules.Only(decision.Seat())
		game[i], seat[i], luck[i] = g.number, int8(decision.Seat()), veil(decision.Luck())
	}
	putTensor(w, "game", game)
	putTensor(w, "seat", seat)
	putTensor(w, "first", first)
	putTensor(w, "luck", luck)
	if d.Views {
		w.putMaps("views", n, func(i int) { putDecision(w, decisions[i]) })
	} else {
		putObservations(w, decisions)
	}
	return wire.Seal(w.end()), w.err
}

func sameSpec(a, b *env.Scenario) bool {
	return a.Spec().ID == b.Spec().ID && len(a.Spec().Seats) == len(b.Spec().Seats)
}

// recognise numbers games from 0, so that an agent can keep its memories in an array.
func (d *Dialogue) recognise(decision *env.Decision) *acquaintance {
	id, episode := decision.Game()
	g := d.games[id]
	if g == nil {
		g = &acquaintance{number: int32(len(d.games))}
		d.games[id] = g
	}
	if g.episode != episode {
		g.episode, g.asked = episode, 0
	}
	return g
}

// veil hashes luck one way, since luck itself can be worked back to the game's seed. JSON holds the result exactly.
func veil(luck uint64) uint64 {
	sum := sha256.Sum256(binary.LittleEndian.AppendUint64(nil, luck))
	return binary.LittleEndian.Uint64(sum[:]) & wire.MaxExact
}

func putObservations(w *reply, decisions []*env.Decision) {
	spec := decisions[0].Scenario().Spec()
	obs, mask := make([]int8, 0, len(decisions)*spec.ObsSize), make([]uint8, 0, len(decisions)*spec.Actions)
	for _, d := range decisions {
		obs, mask = append(obs, d.Obs()...), append(mask, d.Mask()...)
	}
	putTensor(w, "obs", obs)
	putTensor(w, "mask", mask)
}

func putDecision(w *reply, d *env.Decision) { putView(w, d.Scenario(), d.View(), d, true) }

// A Choice is an agent's legal answer to one decision.
type Choice struct {
	Action rules.Action
	// Structured says that it was given as an action, which the menu may lack, and so has no Index.
	Structured bool
	Index      int32
}

// ReadChoices reads the frame with which an agent answers decisions.
func ReadChoices(body []byte, decisions []*env.Decision) ([]Choice, error) {
	r := readMessage(body)
	r.allow("actions")
	choices, indices, row := make([]Choice, len(decisions)), make([]int32, len(decisions)), -1
	tensor(r.need("actions"), indices, func(f field) int32 {
		if row++; f.Kind() != wire.Map {
			return int32(f.integer(math.MinInt32, math.MaxInt32))
		}
		f.name = fmt.Sprintf("actions[%d]", row)
		choices[row] = Choice{Action: readAction(f), Structured: true}
		return 0
	})
	if r.err != nil {
		return nil, fault(r)
	}
	for i, d := range decisions {
		var err error
		if c := &choices[i]; c.Structured {
			err = checkMeant(d, c.Action)
		} else {
			c.Index = indices[i]
			c.Action, err = offeredAt(d, int(c.Index))
		}
		if err != nil { // as text, or a caller would take it for a refusal of its own action
			return nil, fmt.Errorf("row %d, for %s: %s", i, d.Scenario().Spec().Seats[d.Seat()], err.Error())
		}
	}
	return choices, nil
}

func checkMeant(d *env.Decision, a rules.Action) error {
	option, err := d.View().Decision.Allows(a)
	if err == nil && option.Target != a.Target {
		return fmt.Errorf("a target is given, but this %v has none", a.Kind)
	}
	return err
}

func offeredAt(d *env.Decision, index int) (rules.Action, error) {
	switch menu := d.Menu(); {
	case index < 0 || index >= len(menu):
		return rules.Action{}, fmt.Errorf("%w: %d is not an action from 0 to %d", rules.ErrIllegal, index, len(menu)-1)
	case menu[index].Kind == 0:
		return rules.Action{}, fmt.Errorf("%w: %d (%s) is masked", rules.ErrIllegal, index, d.Scenario().Spec().ActionNames[index])
	default:
		return menu[index], nil
	}
}
