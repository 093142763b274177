package render

import (
	"math"

	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

var (
	stone  = hex(0x9a968c)
	timber = hex(0x7a5a38)
	shadow = black.alpha(0.35)
)

// terrain paints low pieces first, so that tall ones and their shadows lie over them.
func (s *scenery) terrain() {
	for _, layer := range []struct {
		kind  table.Kind
		paint func(rect)
	}{
		{table.Rubble, s.rubble}, {table.Ruin, s.ruin}, {table.Barricade, s.barricade}, {table.Bushes, s.bushes},
		{table.Woods, s.woods}, {table.Boulder, s.boulder}, {table.Wall, s.wall}, {table.Building, s.building},
		{table.Tent, s.tent},
	} {
		for _, p := range s.table.Pieces() {
			if p.Kind == layer.kind {
				layer.paint(s.rect(p.Box))
			}
		}
	}
}

// strew calls f at places spread evenly but irregularly over r, about gap inches apart, and with that gap in pixels.
func (s *scenery) strew(r rect, gap float64, f func(x, y, gap float64)) {
	const most = 500
	gap = max(gap*s.scale, math.Sqrt(r.w*r.h/most), max(r.w, r.h)/most)
	columns, rows := max(math.Round(r.w/gap), 1), max(math.Round(r.h/gap), 1)
	for _, cell := range s.rng.Perm(int(columns * rows)) {
		column, row := float64(cell%int(columns)), float64(cell/int(columns))
		f(r.x+(column+s.between(0.25, 0.75))*r.w/columns, r.y+(row+s.between(0.25, 0.75))*r.h/rows, gap)
	}
}

// lump adds an irregular shape with so many corners.
func (s *scenery) lump(corners int, x, y, across, down float64) {
	s.NewSubPath()
	turn := s.between(0, math.Pi)
	for i := range corners {
		sin, cos := math.Sincos(turn + 2*math.Pi*float64(i)/float64(corners))
		reach := s.between(0.8, 1.1)
		s.LineTo(x+across*reach*cos, y+down*reach*sin)
	}
	s.ClosePath()
}

// cast paints the shadow of something so many inches tall.
func (s *scenery) cast(r rect, height float64) {
	d := height * s.scale
	s.polygon(r.x, r.y, r.x+r.w, r.y, r.x+r.w+d, r.y+d, r.x+r.w+d, r.y+r.h+d, r.x+d, r.y+r.h+d, r.x, r.y+r.h)
	s.fill(shadow)
}

// patch marks out the ground that a piece covers, since the rules go by that and not by each stone or tree.
func (s *scenery) patch(r rect, colour paint) {
	s.DrawRoundedRectangle(r.x, r.y, r.w, r.h, min(r.w/2, r.h/2, 0.3*s.scale))
	s.fill(colour)
}

func (s *scenery) debris(x, y, gap float64) {
	size := gap * s.between(0.15, 0.45)
	s.DrawCircle(x+size*0.3, y+size*0.3, size)
	s.fill(shadow)
	s.lump(5, x, y, size, size*s.between(0.6, 1))
	s.fill(stone.mix(hex(0x9c6a4e), s.between(0, 0.6)).shade(s.between(0.65, 1.1)))
}

func (s *scenery) rubble(r rect) {
	s.patch(r, hex(0x3f3a33).alpha(0.75))
	s.strew(r, 0.5, s.debris)
}

func (s *scenery) ruin(r rect) {
	s.box(r)
	s.fill(hex(0x453c33))
	s.strew(r, 1.1, func(x, y, gap float64) {
		s.box(rect{x - gap*0.28, y - gap*0.28, gap * 0.56, gap * 0.56})
		s.fill(hex(0x6b5f50).alpha(s.between(0.1, 0.6)))
	})
	s.strew(r, 2.4, func(x, y, gap float64) {
		sin, cos := math.Sincos(s.between(0, math.Pi))
		s.DrawLine(x-cos*gap*0.25, y-sin*gap*0.25, x+cos*gap*0.25, y+sin*gap*0.25)
		s.stroke(timber.shade(s.between(0.4, 0.9)), 0.16*s.scale)
	})
	s.strew(r, 0.9, func(x, y, gap float64) { s.debris(x, y, gap/2) })
	thick := min(0.3*s.scale, r.w/4, r.h/4)
	for _, arm := range [][2]float64{{0, 0}, {1, 0}, {0, 1}, {1, 1}} { // what stands of the walls at each corner
		w, h := r.w*s.between(0.2, 0.48), r.h*s.between(0.2, 0.48)
		s.wall(rect{r.x + arm[0]*(r.w-w), r.y + arm[1]*(r.h-thick), w, thick})
		s.wall(rect{r.x + arm[0]*(r.w-thick), r.y + arm[1]*(r.h-h), thick, h})
	}
}

// blocks cuts r along its length into parts about so many inches long.
func (s *scenery) blocks(r rect, inches float64, f func(rect)) {
	n := min(max(math.Round(max(r.w, r.h)/(inches*s.scale)), 1), 100)
	for i := 0.0; i < n; i++ {
		if r.w > r.h {
			f(rect{r.x + i*r.w/n, r.y, r.w / n, r.h})
		} else {
			f(rect{r.x, r.y + i*r.h/n, r.w, r.h / n})
		}
	}
}

func (s *scenery) wall(r rect) {
	s.cast(r, 0.2)
	s.blocks(r, 0.7, func(block rect) {
		s.box(block)
		s.outline(stone.shade(s.between(0.9, 1.15)), stone.shade(0.4), 0.8)
	})
}

func (s *scenery) barricade(r rect) {
	s.cast(r, 0.1)
	colour, rounding := timber, 0.08 // crates
	if s.setting == rules.Field {
		colour, rounding = hex(0xa8976c), 0.4 // sandbags
	}
	s.blocks(r, 0.65, func(b rect) {
		s.DrawRoundedRectangle(b.x, b.y, b.w, b.h, rounding*min(b.w, b.h))
		s.outline(colour.shade(s.between(0.85, 1.25)), colour.shade(0.4), 0.8)
		s.DrawLine(b.x+b.w*0.2, b.y+b.h*0.2, b.x+b.w*0.8, b.y+b.h*0.8)
		s.stroke(colour.shade(0.6), 0.8)
	})
}

// roof paints four slopes that rise to a ridge along the longer side, lit from the north-west.
func (s *scenery) roof(r rect, colour paint, hip float64) {
	inset := min(r.w, r.h) / 2
	x0, y0, x1, y1 := r.x+inset*hip, r.y+inset, r.x+r.w-inset*hip, r.y+inset
	if r.h > r.w {
		x0, y0, x1, y1 = r.x+inset, r.y+inset*hip, r.x+inset, r.y+r.h-inset*hip
	}
	right, bottom, edge := r.x+r.w, r.y+r.h, colour.shade(0.4)
	s.polygon(r.x, r.y, right, r.y, x1, y0, x0, y0)
	s.outline(colour.shade(1.12), edge, 1)
	s.polygon(r.x, r.y, x0, y0, x0, y1, r.x, bottom)
	s.outline(colour, edge, 1)
	s.polygon(right, r.y, right, bottom, x1, y1, x1, y0)
	s.outline(colour.shade(0.78), edge, 1)
	s.polygon(r.x, bottom, x0, y1, x1, y1, right, bottom)
	s.outline(colour.shade(0.64), edge, 1)
}

func (s *scenery) building(r rect) {
	s.cast(r, 0.45)
	if s.setting == rules.Field {
		s.bunker(r)
		return
	}
	s.roof(r, hex(0x8a5240).mix(hex(0x59616e), s.between(0, 1)), 0.7)
	course := max(0.35*s.scale, 4)
	for d := course; d < min(r.w, r.h)/2; d += course { // rows of tiles
		dx, dy := d*0.7, d
		if r.h > r.w {
			dx, dy = dy, dx
		}
		s.box(rect{r.x + dx, r.y + dy, r.w - 2*dx, r.h - 2*dy})
	}
	s.stroke(black.alpha(0.2), 1)
	side := min(r.w, r.h)
	s.lump(7, r.x+r.w*s.between(0.25, 0.75), r.y+r.h*s.between(0.25, 0.75), side*0.17, side*0.12)
	s.outline(hex(0x1b1714), timber.shade(0.8), 1.5) // a hole
}

func (s *scenery) bunker(r rect) {
	concrete, rim := hex(0x8b8d88), min(0.3*s.scale, r.w/4, r.h/4)
	s.box(r)
	s.outline(concrete, concrete.shade(0.4), 1)
	s.box(rect{r.x + rim, r.y + rim, r.w - 2*rim, r.h - 2*rim})
	s.outline(concrete.shade(0.75), concrete.shade(0.5), 1)
	s.strew(rect{r.x + rim, r.y + rim, r.w - 2*rim, r.h - 2*rim}, 2.2, func(x, y, _ float64) {
		s.box(rect{x - rim, y - rim, 2 * rim, 2 * rim})
		s.outline(concrete.shade(s.between(0.5, 0.95)), concrete.shade(0.35), 1)
	})
}

func (s *scenery) tent(r rect) {
	for _, corner := range [][2]float64{{-1, -1}, {1, -1}, {-1, 1}, {1, 1}} { // guy ropes
		x, y := r.centre()
		s.DrawLine(x, y, x+corner[0]*(r.w/2+0.2*s.scale), y+corner[1]*(r.h/2+0.2*s.scale))
	}
	s.stroke(parchment.alpha(0.5), 1)
	s.cast(r, 0.22)
	s.roof(r, hex(0xd6c7a0).shade(s.between(0.9, 1.05)), 0.35)
	const stripes = 5
	for i := 1.0; i < 2*stripes; i += 2 { // they run over the ridge
		stripe := rect{r.x + (i-0.5)*r.w/(2*stripes), r.y, r.w / (2 * stripes), r.h}
		if r.h > r.w {
			stripe = rect{r.x, r.y + (i-0.5)*r.h/(2*stripes), r.w, r.h / (2 * stripes)}
		}
		s.box(stripe)
	}
	s.fill(hex(0x8c2a22).alpha(0.3))
}

func (s *scenery) boulder(r rect) {
	x, y := r.centre()
	s.DrawEllipse(x+0.15*s.scale, y+0.15*s.scale, r.w*0.55, r.h*0.55)
	s.fill(shadow)
	s.lump(9, x, y, r.w*0.56, r.h*0.56)
	s.outline(stone.shade(0.8), stone.shade(0.35), 1)
	s.lump(6, x-r.w*0.08, y-r.h*0.08, r.w*0.32, r.h*0.32)
	s.fill(stone.shade(1.05))
}

// crown paints a tree or a bush from above.
func (s *scenery) crown(x, y, radius float64, leaf paint) {
	leaf = leaf.shade(s.between(0.8, 1.2))
	s.DrawCircle(x+radius*0.25, y+radius*0.25, radius)
	s.fill(shadow)
	for tier := range 3 {
		t := float64(tier)
		size := radius * (1 - 0.3*t)
		for puff := range 6 {
			sin, cos := math.Sincos(float64(puff) + s.between(0, 0.7))
			s.DrawCircle(x-radius*0.1*t+cos*size*0.55, y-radius*0.1*t+sin*size*0.55, size*0.52)
		}
		s.DrawCircle(x-radius*0.1*t, y-radius*0.1*t, size*0.5)
		s.fill(leaf.shade(0.8 + 0.22*t))
	}
}

func (s *scenery) woods(r rect) {
	s.patch(r, hex(0x1f331e).alpha(0.7))
	s.strew(r, 1.45, func(x, y, gap float64) { s.crown(x, y, gap*s.between(0.42, 0.62), hex(0x37642f)) })
}

func (s *scenery) bushes(r rect) {
	s.patch(r, hex(0x2c4224).alpha(0.5))
	s.strew(r, 0.65, func(x, y, gap float64) { s.crown(x, y, gap*s.between(0.5, 0.7), hex(0x5c833b)) })
}
