package protocol

import (
	"bytes"
	"context"
	"image"
	"image/png"
	"math"
	"slices"

	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/env/guide"
	"github.com/skirmish/skirmish/env/render"
	"github.com/skirmish/skirmish/env/replay"
	"github.com/skirmish/skirmish/rules"
)

// Legal is one discrete action that the mask allows.
type Legal struct {
	Index int `json:"index"`
	// Words are its preview's, and then the facts. They are empty if the request asked for none.
	Words  string        `json:"words"`
	Action replay.Action `json:"action"`
}

// putView writes what a seat knows, with words or without. The decision is nil unless it may see one.
func putView(w *reply, s *env.Scenario, v *rules.View, d *env.Decision, worded bool) {
	var words []string
	legal := []Legal{}
	if d != nil {
		if words = make([]string, len(d.Menu())); worded {
			words = guide.Options(d)
		}
		for i, a := range d.Menu() {
			if a.Kind != 0 {
				legal = append(legal, Legal{i, words[i], replay.ActionOf(guide.Tidy(d.View(), a))})
			}
		}
	}
	w.put("view", replay.ViewOf(v, s.Spec().Seats))
	if w.put("legal", legal); worded {
		w.put("briefing", guide.Briefing(s, v))
		w.put("text", guide.Text(s, v, words))
	}
}

// putGuide writes what a frontend needs to explain a view.
func putGuide(w *reply, game *env.Env, v *rules.View, d *env.Decision) {
	s := game.Scenario()
	w.put("names", guide.NamesOf(s, v))
	w.put("primer", guide.PrimerOf(s, v))
	w.put("standing", guide.StandingOf(s, v))
	if seats := s.Spec().Seats; d != nil {
		w.put("question", guide.QuestionOf(d))
	} else if game.Over() {
		w.put("result", guide.ResultOf(new(replay.OutcomeOf(game.Outcome(), seats)), v.Seat, seats, render.Sides(s)))
	}
}

// Image is a picture of a view.
type Image struct {
	// Format is "png" for a PNG file, or "rgb" for three bytes a pixel, row by row from the top.
	Format string `json:"format"`
	Width  int    `json:"width"`
	Height int    `json:"height"`
	Data   []byte `json:"data"`
}

// gameOf returns the batch that a request names, and a copy of the game. Both are nil after any fault in the request.
func (s *Session) gameOf(m *fields) (*batch, *env.Env) {
	b := s.batchOf(m)
	if b == nil {
		return nil, nil
	}
	index := b.index(m.need("env"))
	if m.of.err != nil {
		return nil, nil
	}
	game, err := b.Game(index)
	if m.of.err = err; err != nil {
		return nil, nil
	}
	return b, game
}

// viewer reads a seat's name, or "all" for the referee.
func (b *batch) viewer(f field) rules.Seat {
	seat := f.choice(append(slices.Clip(b.spec.Seats), "all")...)
	if seat == len(b.spec.Seats) {
		return rules.Referee
	}
	return rules.Seat(seat)
}

func (s *Session) view(_ context.Context, r *request) error {
	b, game := s.gameOf(&r.fields)
	if b == nil {
		return r.err
	}
	seats, seat := b.spec.Seats, b.viewer(r.need("seat"))
	since, picture := r.get("since").integer(0, math.MaxInt), r.get("image")
	asPNG := picture.choice("rgb", "png") == 1
	worded := !r.get("words").given() || r.get("words").flag()
	if r.err != nil {
		return r.err
	}
	if !b.options.Record && r.get("since").given() {
		return refuse(BadRequest, "since counts events, and this game is not recorded (make the batch with record: true)")
	}

	var v rules.View
	game.View(seat, &v)
	var decision *env.Decision
	if seat == game.Seat() || seat == rules.Referee {
		decision = game.Decision()
	}
	if putView(s.reply, game.Scenario(), &v, decision, worded); worded {
		putGuide(s.reply, game, &v, decision)
	}
	if b.options.Record {
		events := replay.EventsOf(game.Events(), seat, seats, v.Vocabulary)
		s.reply.put("events", events[min(since, len(events)):])
	}
	if picture.given() {
		img, err := pack(render.Picture(&v, render.Sides(game.Scenario())), asPNG)
		if err != nil {
			return err
		}
		s.reply.put("image", img)
	}
	return s.admitReply()
}

// pack uses up a picture, which must be opaque.
func pack(picture *image.RGBA, asPNG bool) (Image, error) {
	bounds := picture.Bounds()
	if asPNG {
		var file bytes.Buffer
		err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&file, picture)
		return Image{"png", bounds.Dx(), bounds.Dy(), file.Bytes()}, err
	}
	rgb := picture.Pix[:0]
	for pixel := range slices.Chunk(picture.Pix, 4) {
		rgb = append(rgb, pixel[0], pixel[1], pixel[2])
	}
	return Image{"rgb", bounds.Dx(), bounds.Dy(), rgb}, nil
}

func (s *Session) record(_ context.Context, r *request) error {
	b, game := s.gameOf(&r.fields)
	if b == nil {
		return r.err
	}
	if !b.options.Record {
		return refuse(BadRequest, "this batch keeps no replays (make it with record: true)")
	}
	recording, err := game.Recording()
	if err != nil {
		return err
	}
	line, err := replay.Record(recording).Line()
	if err != nil {
		return blame(Limit, err)
	}
	s.reply.put("replay", string(line))
	return s.admitReply()
}

func (s *Session) act(ctx context.Context, r *request) error {
	b := s.batchOf(&r.fields)
	name, asMaps := r.need("agent").text(), r.get("structured").flag()
	if r.err != nil {
		return r.err
	}
	if b.now == nil {
		return refuse(BadRequest, "the batch must be reset first")
	}
	agent, err := s.agent(name, b.Scenario())
	if err != nil {
		return err
	}
	for _, seat := range b.now.Seat {
		if seat >= 0 && !plays(agent, rules.Seat(seat)) {
			return lacksRole(name, b.spec.Seats[seat])
		}
	}
	if !asMaps {
		if err := b.Act(ctx, agent, b.actions); err != nil {
			return err
		}
		putTensor(s.reply, "actions", b.actions)
		return s.admitReply()
	}
	meant, actions := make([]rules.Action, b.Len()), make([]*replay.Action, b.Len())
	if err := b.Ask(ctx, agent, meant); err != nil {
		return err
	}
	for i, a := range meant {
		if a.Kind == 0 {
			continue
		}
		game, err := b.Game(i)
		if err != nil {
			return err
		}
		actions[i] = new(replay.ActionOf(guide.Tidy(game.Decision().View(), a)))
	}
	s.reply.put("actions", actions)
	return s.admitReply()
}
