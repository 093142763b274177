package render

import (
	"image"
	"math"
	"math/rand/v2"
	"sync/atomic"

	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

// scenery paints the ground and terrain.
type scenery struct {
	pen
	table   table.Table
	setting rules.Ground
	rng     *rand.Rand
}

// lastScenery spares each frame of a game the painting of the same table, which is most of a picture's cost.
var lastScenery atomic.Pointer[scenery]

// backdrop returns the table without models. The image must not be changed.
func backdrop(t *table.Table, look rules.Ground, scale float64) *image.RGBA {
	if s := lastScenery.Load(); s != nil && s.setting == look && s.table == *t {
		return s.image
	}
	size := t.Bounds().Size()
	s := &scenery{table: *t, setting: look, rng: rand.New(rand.NewPCG(uint64(size.X), uint64(size.Y)))}
	s.pen = newPen(int(math.Ceil(size.X.Inches()*scale)), int(math.Ceil(size.Y.Inches()*scale)), t.Bounds(), scale)
	s.ground()
	s.terrain()
	s.light()
	lastScenery.Store(s)
	return s.image
}

func (s *scenery) between(low, high float64) float64 { return low + (high-low)*s.rng.Float64() }

// speck is a fixed random number from 0 to 1 for each cell of a grid.
func speck(x, y int) float64 {
	h := uint32(x)*0x9e3779b1 + uint32(y)*0x85ebca77
	h = (h ^ h>>15) * 0x2c1b3c6d
	h = (h ^ h>>12) * 0x297a2d39
	return float64(h>>8) / (1 << 24)
}

// mottle is smooth noise from 0 to 1, with blotches about a unit across.
func mottle(x, y float64) float64 {
	i, j := int(x), int(y)
	u, v := ease(x-float64(i)), ease(y-float64(j))
	return (speck(i, j)*(1-u)+speck(i+1, j)*u)*(1-v) + (speck(i, j+1)*(1-u)+speck(i+1, j+1)*u)*v
}

// ease rises smoothly from 0 to 1 as t does.
func ease(t float64) float64 {
	t = min(max(t, 0), 1)
	return t * t * (3 - 2*t)
}

// eachPixel repaints the image. It gives f each pixel's place in inches from the north-west corner.
func (s *scenery) eachPixel(f func(x, y float64, was paint) paint) {
	for row := range s.Height() {
		for column := range s.Width() {
			p := s.image.Pix[s.image.PixOffset(column, row):][:4]
			now := f(float64(column)/s.scale, float64(row)/s.scale, hex(uint32(p[0])<<16|uint32(p[1])<<8|uint32(p[2])))
			p[0], p[1], p[2], p[3] = level(now.r), level(now.g), level(now.b), 255
		}
	}
}

// camp returns the middle of the tents and how far they spread, in inches from the north-west corner.
func (s *scenery) camp() (x, y, radius float64) {
	area, found := table.Box{}, false
	for _, p := range s.table.Pieces() {
		if p.Kind == table.Tent {
			if !found {
				area, found = p.Box, true
			}
			area = table.Box{Min: table.Span(area.Min, p.Min).Min, Max: table.Span(area.Max, p.Max).Max}
		}
	}
	centre, size := area.Centre(), area.Size()
	return centre.X.Inches(), (s.bounds.Max.Y - centre.Y).Inches(), max(size.X, size.Y).Inches()/2 + 1
}

func (s *scenery) ground() {
	campX, campY, campRadius := s.camp()
	s.eachPixel(func(x, y float64, _ paint) paint {
		broad := 0.55*mottle(x/7, y/7) + 0.3*mottle(x/2.3+40, y/2.3) + 0.15*mottle(x*1.4, y*1.4+70)
		grain := 0.94 + 0.12*speck(int(x*s.scale/1.5), int(y*s.scale/1.5))
		switch s.setting {
		case rules.Camp:
			trodden := ease((campRadius + 5*broad - 1.5 - math.Hypot(x-campX, y-campY)) / 2.5)
			return hex(0x3d5a36).mix(hex(0x5c7442), broad).mix(hex(0x7d6c4c), 0.85*trodden).shade(grain)
		case rules.Field:
			ragged := broad + 0.22*mottle(x*3.1+y, y*3.1) + 0.14*mottle(x*7, y*7+x)
			return hex(0x655a48).mix(hex(0x596244), ease(ragged*5-2.9)).shade(grain * (0.88 + 0.2*mottle(x*2.3+9, y*2.3+x)))
		}
		return cobble(x, y).mix(hex(0x4f483c), 0.9*ease(broad*4-2.1)).shade(grain * (0.8 + 0.35*broad))
	})
	if s.setting != rules.City {
		s.tufts()
	}
	if s.setting == rules.Field {
		s.strew(s.rect(s.bounds), 13, s.scorch)
	}
}

// scorch paints where a shell fell. It is kept flat and faint, so that nobody takes it for cover.
func (s *scenery) scorch(x, y, gap float64) {
	x, y = x+s.between(-gap, gap)/3, y+s.between(-gap, gap)/3
	radius := s.scale * s.between(0.9, 2)
	for range 7 {
		s.lump(24, x, y, radius, radius)
		s.fill(ink.alpha(0.07))
		radius *= 0.8
	}
}

func cobble(x, y float64) paint {
	const length, breadth = 0.8, 0.5
	y += 0.12 * mottle(x, y)
	row := int(y / breadth)
	x += length * speck(row, 7)
	along, across := math.Mod(x, length)/length, math.Mod(y, breadth)/breadth
	joint := min(min(along, 1-along)*length, min(across, 1-across)*breadth)
	return hex(0x6a6965).shade((0.9 + 0.2*speck(int(x/length), row)) * (0.74 + 0.26*ease(joint/0.08)))
}

func (s *scenery) tufts() {
	const count = 700
	blade := max(3, s.scale*0.16)
	for range count {
		x, y := s.between(0, float64(s.Width())), s.between(0, float64(s.Height()))
		for lean := -1.0; lean <= 1; lean++ {
			s.DrawLine(x+lean, y, x+lean*blade*0.6, y-blade*s.between(0.6, 1.1))
		}
		s.stroke(hex(0x8fa060).shade(s.between(0.4, 1)).alpha(0.35), 1)
	}
}

// light darkens the table towards its edges and, at night, everywhere but the camp.
func (s *scenery) light() {
	campX, campY, campRadius := s.camp()
	width, depth := s.bounds.Max.X.Inches(), s.bounds.Max.Y.Inches()
	moon, fire := paint{0.44, 0.54, 0.78, 1}, paint{1.12, 0.92, 0.66, 1}
	s.eachPixel(func(x, y float64, was paint) paint {
		u, v := x/width-0.5, y/depth-0.5
		was = was.shade(1.03 - 0.6*(u*u+v*v))
		if s.setting != rules.Camp {
			return was
		}
		light := moon.mix(fire, ease(1.1-math.Hypot(x-campX, y-campY)/(1.5*campRadius)))
		return paint{was.r * light.r, was.g * light.g, was.b * light.b, 1}
	})
}
