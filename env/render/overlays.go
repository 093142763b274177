package render

import (
	"image"
	"image/color"
	"image/draw"
	"math"

	"github.com/fogleman/gg"

	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

// watch returns how far a model's arc reaches, or 0 if it has none.
func watch(v *rules.View, m *rules.Model) table.Dist {
	for _, condition := range v.Vocabulary.Own(m.Conditions) {
		if condition.Shape == rules.Arc {
			return condition.Size
		}
	}
	return 0
}

// arc lights the ground that a model watches, fading with distance.
func (c *canvas) arc(m *rules.Model, strength float64) {
	farthestSight := watch(c.view, m)
	const halfArc = 32
	t := c.view.Table
	x, y := c.at(m.At)
	c.MoveTo(x, y)
	for turn := -halfArc; turn <= halfArc; turn++ {
		facing := m.Facing + table.Angle(turn)
		reach, end := farthestSight, m.At.Step(facing, farthestSight)
		for _, p := range t.Pieces() {
			if p.Effects&table.BlocksSight != 0 && !p.Holds(m.At) {
				if enter, leave := p.Clip(m.At, end); enter < leave {
					reach = min(reach, enter)
				}
			}
		}
		sin, cos := math.Sincos(radians(facing))
		c.LineTo(x+cos*c.pixels(reach), y+sin*c.pixels(reach))
	}
	c.ClosePath()
	lantern := hex(0xffe9a0)
	glow := gg.NewRadialGradient(x, y, 0, x, y, c.pixels(farthestSight))
	glow.AddColorStop(0, lantern.alpha(0.55*strength).colour())
	glow.AddColorStop(0.6, lantern.alpha(0.22*strength).colour())
	glow.AddColorStop(1, lantern.alpha(0.02).colour())
	c.SetFillStyle(glow)
	c.Fill()
}

// tracks draws moves, the earlier fainter, with a dot where each model started.
func (c *canvas) tracks(tracks []track) {
	const most = 5000 // more would hide the table
	tracks = tracks[max(len(tracks)-most, 0):]
	started := map[rules.ID]bool{}
	for _, t := range tracks {
		m := &c.view.Models[t.model]
		side := sideOf(m.Seat)
		strength, width := 0.4+0.45*float64(t.turn)/float64(max(c.view.Turn, t.turn, 1)), min(max(c.scale/11, 1.4), 2.4)
		if m.Is(rules.Leader|rules.Character) || c.view.Vocabulary.Figure(m.Card) == rules.Bystander {
			width *= 1.5
		} else if m.Is(rules.Token) || c.setting == rules.Field {
			strength *= 0.55 // they move in crowds
		}
		for _, p := range t.path {
			c.LineTo(c.at(p))
		}
		c.stroke(side.colour.alpha(strength), width, side.dashes...)
		if !started[t.model] {
			started[t.model] = true
			x, y := c.at(t.path[0])
			c.shape(m.Seat, x, y, width+1.5)
			c.fill(side.colour.alpha(strength))
		}
	}
}

// colourOf is that of the side of a marker's model.
func (c *canvas) colourOf(marker rules.Marker) paint {
	if marker.Model == rules.None {
		return gold
	}
	return sideOf(c.view.Models[marker.Model].Seat).colour
}

// zones draws the markers that lie under everything else.
func (c *canvas) zones() {
	if c.view.Vocabulary.OrEmpty().Quarters {
		for _, corner := range []table.Point{c.bounds.Min, c.bounds.Max} { // two opposite quarters border all four
			c.box(c.rect(table.Span(corner, c.bounds.Centre())))
			c.stroke(white.alpha(0.25), 1)
		}
	}
	for _, marker := range c.view.Markers {
		colour := c.colourOf(marker)
		switch look := c.view.Vocabulary.Look(marker.Kind); look.Shape {
		case rules.Square:
			c.box(c.rect(table.BoxAt(marker.At, 2*look.Size, 2*look.Size)))
			c.outline(colour.alpha(0.07), colour.alpha(0.35), 1.5)
		case rules.Circle:
			x, y := c.at(marker.At)
			c.DrawCircle(x, y, c.pixels(look.Size))
			c.outline(colour.alpha(0.18), colour.alpha(0.7), 1.5)
		case rules.Edge:
			size := table.Point{X: c.bounds.Max.X, Y: table.Inch / 2}
			if away := marker.At.Sub(c.bounds.Centre()); max(away.X, -away.X) > max(away.Y, -away.Y) {
				size = table.Point{X: table.Inch / 2, Y: c.bounds.Max.Y}
			}
			c.box(c.rect(table.BoxAt(marker.At, size.X, size.Y)))
			c.fill(colour.alpha(0.6))
		}
	}
}

func (c *canvas) markers() {
	for _, marker := range c.view.Markers {
		x, y := c.at(marker.At)
		size := max(0.42*c.scale, 9)
		switch c.view.Vocabulary.Look(marker.Kind).Shape {
		case rules.Pennant:
			c.polygon(x, y, x, y-2*size, x+1.4*size, y-1.5*size, x+size/6, y-size)
			c.outline(c.colourOf(marker), ink, 1)
		case rules.Burst: // wider than the model that usually stands there
			c.star(12, x, y, 3*size, 0.72)
			c.outline(hex(0xe02a2a).alpha(0.3), hex(0xff5a4a), 1.5)
		case rules.Arrow:
			c.Push()
			c.RotateAbout(radians(marker.Facing), x, y)
			c.DrawLine(x+size*1.6, y, x+size*5, y)
			c.stroke(white.alpha(0.85), 1.5, 4, 3)
			c.polygon(x+size, y, x+size*1.8, y-size*0.4, x+size*1.8, y+size*0.4)
			c.fill(white)
			c.Pop()
		}
	}
}

// reach shows where the actor may go or be placed.
func (c *canvas) reach() {
	d := &c.view.Decision
	if _, places := d.Find(rules.Place); places {
		c.zone(&d.Zone)
	}
	actor := c.view.Actor()
	if actor == nil || !actor.OnTable() {
		return
	}
	x, y, r := c.place(actor)
	drawn := map[table.Dist]bool{0: true}
	for _, o := range d.Options {
		if !drawn[o.Reach] {
			drawn[o.Reach] = true
			c.DrawCircle(x, y, c.pixels(o.Reach))
			c.stroke(white.alpha(0.5), 1.2, 6, 6)
		}
	}
	c.DrawCircle(x, y, r*1.45+2)
	c.outline(white.alpha(0.3), white, 2)
}

// zone tints the places that a zone holds, and draws their border.
func (c *canvas) zone(z *rules.Zone) {
	r, tint := c.rect(c.bounds), sideOf(c.view.Decision.Seat).colour
	holds := func(x, y int) bool {
		unit := float64(table.Inch) / c.scale
		return z.Holds(table.Point{X: table.Dist((float64(x) - r.x) * unit), Y: table.Dist((r.y + r.h - float64(y)) * unit)})
	}
	mask := image.NewAlpha(c.image.Rect)
	for y := int(r.y); y < int(r.y+r.h); y++ {
		for x := int(r.x); x < int(r.x+r.w); x++ {
			switch in := holds(x, y); {
			case in != holds(x+1, y) || in != holds(x, y+1):
				mask.SetAlpha(x, y, color.Alpha{A: 200})
			case in:
				mask.SetAlpha(x, y, color.Alpha{A: 26})
			}
		}
	}
	draw.DrawMask(c.image, mask.Rect, image.NewUniform(tint.colour()), image.Point{}, mask, image.Point{}, draw.Over)
}

// targets rings whatever the pending decision may pick.
func (c *canvas) targets() {
	d := &c.view.Decision
	for _, o := range d.Options {
		switch {
		case o.Target == rules.None || o.On == rules.OnQuarter:
		case o.On == rules.OnPiece:
			c.box(c.rect(c.view.Table.Pieces()[o.Target].Grow(table.Inch / 8)))
			c.stroke(gold, 2)
		case int(o.Target) < len(c.view.Models) && c.view.Models[o.Target].OnTable():
			x, y, r := c.place(&c.view.Models[o.Target])
			c.DrawCircle(x, y, r*1.35+2)
			c.stroke(gold, 2)
		}
	}
}
