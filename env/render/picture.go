package render

import (
	"fmt"
	"image"
	"strings"

	"github.com/skirmish/skirmish/env/internal/plain"
	"github.com/skirmish/skirmish/env/replay"
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

// Picture draws a view, with the pending decision's reach and targets. Seats names the seats. The image's size
// depends only on the table's and on the number of seats, so the pictures of a game make a video.
func Picture(v *rules.View, seats []string) *image.RGBA {
	c := newCanvas(v)
	c.onTable(func() {
		c.zones()
		c.reach()
		for i := range v.Models {
			if m := &v.Models[i]; watch(v, m) > 0 && m.Status == rules.Standing {
				c.arc(m, 1)
			}
		}
		c.markers()
		c.models()
		c.targets()
	})
	note := "As " + seatName(v.Seat, seats) + " sees it"
	if d := &v.Decision; d.Seat != rules.Nobody {
		note += "; " + seatName(d.Seat, seats) + " is to decide"
		if d.Actor != rules.None {
			note += " for " + nameOf(v.Models, d.Actor)
		}
	}
	players := make([]string, v.Seats)
	for seat := range players {
		if players[seat] = seatName(rules.Seat(seat), seats); v.Score != [rules.MaxSeats]int16{} {
			players[seat] += fmt.Sprint(", score ", v.Score[seat])
		}
	}
	return c.finish(clock(v, seats), note, players)
}

// GamePicture draws a recorded game from its events: where each model went and how it ended, as one seat saw it or,
// for rules.Referee, in full.
func GamePicture(g *replay.Game, seat rules.Seat) (*image.RGBA, error) {
	v, events, err := g.Start()
	if err != nil {
		return nil, err
	}
	var tracks []track
	lastWatch := make([]rules.Model, len(v.Models))
	for i := range events {
		e := &events[i]
		if !e.Audience.Has(seat) {
			continue
		}
		if e.Type == rules.Went {
			tracks = append(tracks, track{e.Model, e.Path, e.Turn})
		}
		if replay.Apply(v, e); e.Model != rules.None && v.Models[e.Model].OnTable() && watch(v, &v.Models[e.Model]) > 0 {
			lastWatch[e.Model] = v.Models[e.Model]
		}
	}
	c := newCanvas(v)
	c.onTable(func() {
		c.zones()
		for i := range lastWatch {
			if lastWatch[i].Card != nil {
				c.arc(&lastWatch[i], 0.7)
			}
		}
		c.tracks(tracks)
		c.markers()
		c.models()
	})
	title, sides := fmt.Sprint("Unfinished, in turn ", v.Turn), SidesOf(g)
	if o := g.Outcome; o != nil {
		title = fmt.Sprintf("%s, in turn %d", Verdict(o, g.Seats, sides), o.Turns)
	}
	note := fmt.Sprintf("%s, seed %d", plain.Text(g.Scenario), g.Seed)
	if seat != rules.Referee {
		note += ", as " + seatName(seat, sides) + " saw it"
	}
	players := make([]string, len(g.Seats))
	for seat := range players {
		players[seat] = player(g, sides, seat)
	}
	return c.finish(title, note, players), nil
}

// track is one move.
type track struct {
	model rules.ID
	path  []table.Point
	turn  int
}

// finish adds the caption above the table and the legend below it.
func (c *canvas) finish(title, note string, players []string) *image.RGBA {
	right := float64(c.Width() - margin)
	c.write(title, margin, 27, right, 21, bold, parchment)
	c.write(note, margin, 52, right, 14, regular, parchment.alpha(0.7))
	c.ruler(right, 52)

	y := float64(c.Height() - legendHeight(len(players)) + 16)
	for seat, name := range players {
		c.token(rules.Seat(seat), margin+9, y, 8, 1)
		x := c.write(name, margin+26, y, right, 14, bold, sideOf(rules.Seat(seat)).colour.mix(white, 0.35))
		c.flow(c.roster(rules.Seat(seat)), x+14, y, right)
		y += legendRow
	}
	c.key(y-6, right)
	return c.image
}

// roster lists a seat's models by number, as "0 Lord" and "1-8 Archer".
func (c *canvas) roster(seat rules.Seat) (entries []string) {
	models := c.view.Models
	name := func(i int) string {
		name := plain.Text(models[i].Name)
		for _, condition := range c.view.Vocabulary.Own(models[i].Conditions) {
			if condition.Words != "" {
				name += " (" + condition.Words + ")"
			}
		}
		return name
	}
	for first := 0; first < len(models); first++ {
		if models[first].Seat != seat {
			continue
		}
		last := first
		for last+1 < len(models) && models[last+1].Seat == seat && name(last+1) == name(first) {
			last++
		}
		if last == first {
			entries = append(entries, fmt.Sprintf("%d %s", first, name(first)))
		} else {
			entries = append(entries, fmt.Sprintf("%d-%d %s", first, last, name(first)))
		}
		first = last
	}
	return entries
}

// flow writes entries on two lines.
func (c *canvas) flow(entries []string, x, y, right float64) {
	const size, gap = 12, "   "
	c.SetFontFace(c.face(size, regular))
	fit := 0
	for ; fit < len(entries); fit++ {
		if width, _ := c.MeasureString(strings.Join(entries[:fit+1], gap)); x+width > right {
			break
		}
	}
	c.write(strings.Join(entries[:fit], gap), x, y, right, size, regular, parchment.alpha(0.8))
	c.write(strings.Join(entries[fit:], gap), margin+26, y+16, right, size, regular, parchment.alpha(0.8))
}

// key shows how each state is drawn.
func (c *canvas) key(y, right float64) {
	plainCard := &rules.Card{}
	x := float64(margin + 9)
	for _, entry := range []struct {
		words string
		rules.Model
	}{
		{"leader", rules.Model{Card: &rules.Card{Traits: rules.Leader}}},
		{"hiding", rules.Model{Card: plainCard, Conditions: rules.Hiding}},
		{"fleeing", rules.Model{Card: plainCard, Conditions: rules.Fleeing}},
		{"knocked down", rules.Model{Card: plainCard, Status: rules.KnockedDown}},
		{"stunned", rules.Model{Card: plainCard, Status: rules.Stunned}},
		{"out of action", rules.Model{Card: plainCard, Status: rules.OutOfAction}},
		{"left or routed", rules.Model{Card: plainCard, Status: rules.Escaped}},
	} {
		entry.Seat, entry.ID = rules.Nobody, rules.None
		c.warrior(&entry.Model, x, y, 6)
		x = c.write(entry.words, x+14, y, right, 11, regular, parchment.alpha(0.6)) + 24
	}
}

// ruler draws a scale that ends at x.
func (c *canvas) ruler(x, y float64) {
	inches := 6
	for float64(inches)*c.scale > 120 && inches > 1 {
		inches /= 2
	}
	left := x - float64(inches)*c.scale
	for i := range inches + 1 {
		c.DrawLine(left+float64(i)*c.scale, y, left+float64(i)*c.scale, y+5)
	}
	c.DrawLine(left, y+5, x, y+5)
	c.stroke(parchment.alpha(0.6), 1)
	c.write(fmt.Sprint(inches, `"`), left-20, y+2, x, 12, regular, parchment.alpha(0.6))
}
