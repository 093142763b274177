package render

import (
	"cmp"
	"image"
	"image/color"
	"image/draw"
	"math"
	"sync"

	"github.com/fogleman/gg"
	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"

	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

// The layout, in pixels.
const (
	mostWidth, mostDepth = 1296, 864 // of the table
	leastWidth           = 720       // of the picture, which the legend needs
	margin               = 24
	captionHeight        = 72
	legendRow            = 38
)

func legendHeight(seats int) int { return seats*legendRow + 32 }

// paint is a colour that is not premultiplied, with channels from 0 to 1.
type paint struct{ r, g, b, a float64 }

func hex(rgb uint32) paint {
	return paint{float64(rgb>>16) / 255, float64(rgb>>8&255) / 255, float64(rgb&255) / 255, 1}
}

var (
	black, white = hex(0x000000), hex(0xffffff)
	slate        = hex(0x15171c)
	parchment    = hex(0xece4d0)
	gold         = hex(0xffd75e)
	blood        = hex(0x7a1010)
)

func (p paint) alpha(a float64) paint { return paint{p.r, p.g, p.b, p.a * a} }

func (p paint) mix(q paint, t float64) paint {
	return paint{p.r + (q.r-p.r)*t, p.g + (q.g-p.g)*t, p.b + (q.b-p.b)*t, p.a}
}

// shade darkens a colour for a factor below 1, and lightens it above.
func (p paint) shade(f float64) paint { return paint{p.r * f, p.g * f, p.b * f, p.a} }

func (p paint) colour() color.NRGBA {
	return color.NRGBA{level(p.r), level(p.g), level(p.b), level(p.a)}
}

func level(x float64) uint8 { return uint8(min(max(x, 0), 1) * 255) }

// pen draws on an image in which a table's north-west corner is at (left, top).
type pen struct {
	*gg.Context
	image     *image.RGBA
	bounds    table.Box
	scale     float64 // pixels to the inch
	left, top float64
}

func newPen(width, height int, bounds table.Box, scale float64) pen {
	im := image.NewRGBA(image.Rect(0, 0, width, height))
	return pen{Context: gg.NewContextForRGBA(im), image: im, bounds: bounds, scale: scale}
}

func (p *pen) pixels(d table.Dist) float64 { return d.Inches() * p.scale }

// at brings in a point that is far off the table, so that no damaged replay makes for a mile-long line.
func (p *pen) at(q table.Point) (x, y float64) {
	q = p.bounds.Grow(2 * table.Inch).Clamp(q)
	return p.left + p.pixels(q.X), p.top + p.pixels(p.bounds.Max.Y-q.Y)
}

// rect is a rectangle in pixels.
type rect struct{ x, y, w, h float64 }

func (p *pen) rect(b table.Box) rect {
	x, y := p.at(table.Point{X: b.Min.X, Y: b.Max.Y})
	right, bottom := p.at(table.Point{X: b.Max.X, Y: b.Min.Y})
	return rect{x, y, right - x, bottom - y}
}

func (r rect) centre() (x, y float64) { return r.x + r.w/2, r.y + r.h/2 }

func (p *pen) fill(c paint) {
	p.SetColor(c.colour())
	p.Fill()
}

func (p *pen) stroke(c paint, width float64, dashes ...float64) {
	p.SetColor(c.colour())
	p.SetLineWidth(width)
	p.SetDash(dashes...)
	p.Stroke()
}

// outline fills the path and then draws its edge.
func (p *pen) outline(inside, edge paint, width float64) {
	p.SetColor(inside.colour())
	p.FillPreserve()
	p.stroke(edge, width)
}

func (p *pen) box(r rect) { p.DrawRectangle(r.x, r.y, r.w, r.h) }

func (p *pen) polygon(xy ...float64) {
	p.NewSubPath()
	for i := 0; i < len(xy); i += 2 {
		p.LineTo(xy[i], xy[i+1])
	}
	p.ClosePath()
}

// star adds a star with so many points, whose notches are at inner times its radius.
func (p *pen) star(points int, x, y, radius, inner float64) {
	p.NewSubPath()
	for i := range 2 * points {
		r := radius * []float64{1, inner}[i%2]
		sin, cos := math.Sincos(float64(i) * math.Pi / float64(points))
		p.LineTo(x+r*sin, y-r*cos)
	}
	p.ClosePath()
}

// radians turns a facing into an angle on the image, where y runs down.
func radians(a table.Angle) float64 { return -gg.Radians(a.Degrees()) }

// canvas is a picture of a view in the making.
type canvas struct {
	pen
	view    *rules.View
	setting rules.Ground
	faces   map[faceKey]font.Face
}

func newCanvas(v *rules.View) *canvas {
	bounds := v.Table.Bounds()
	scale := min(mostWidth/bounds.Max.X.Inches(), mostDepth/bounds.Max.Y.Inches())
	ground := backdrop(v.Table, cmp.Or(v.Vocabulary.OrEmpty().Ground, rules.City), scale)
	size := ground.Rect.Size()
	// Video encoders want even sides.
	width, height := (max(size.X+2*margin, leastWidth)+1)&^1, (captionHeight+size.Y+8+legendHeight(v.Seats)+1)&^1
	c := &canvas{pen: newPen(width, height, bounds, scale), view: v, setting: cmp.Or(v.Vocabulary.OrEmpty().Ground, rules.City), faces: map[faceKey]font.Face{}}
	corner := image.Pt((width-size.X)/2, captionHeight)
	c.left, c.top = float64(corner.X), float64(corner.Y)
	draw.Draw(c.image, ground.Rect.Add(corner), ground, image.Point{}, draw.Src)
	return c
}

// onTable draws, and then frames the table, covering whatever strayed past its edges.
func (c *canvas) onTable(paintings func()) {
	paintings()
	r := c.rect(c.bounds)
	inner, whole := image.Rect(int(r.x), int(r.y), int(r.x+r.w), int(r.y+r.h)), c.image.Rect
	for _, side := range []image.Rectangle{
		image.Rect(0, 0, whole.Max.X, inner.Min.Y), image.Rect(0, inner.Max.Y, whole.Max.X, whole.Max.Y),
		image.Rect(0, 0, inner.Min.X, whole.Max.Y), image.Rect(inner.Max.X, 0, whole.Max.X, whole.Max.Y),
	} {
		draw.Draw(c.image, side, image.NewUniform(slate.colour()), image.Point{}, draw.Src)
	}
	c.box(rect{r.x - 1.5, r.y - 1.5, r.w + 3, r.h + 3})
	c.stroke(hex(0x5b4a33), 3)
}

type fontWeight uint8

const (
	regular fontWeight = iota
	bold
)

var fonts = sync.OnceValue(func() (parsed [2]*opentype.Font) {
	for i, file := range [][]byte{regular: goregular.TTF, bold: gobold.TTF} {
		parsed[i] = must(opentype.Parse(file))
	}
	return parsed
})

// must is for the fonts, which are compiled in and so cannot be bad.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

type faceKey struct {
	size int
	fontWeight
}

// face keeps faces for each canvas, since goroutines cannot share one.
func (c *canvas) face(size int, w fontWeight) font.Face {
	key := faceKey{size, w}
	if c.faces[key] == nil {
		c.faces[key] = must(opentype.NewFace(fonts()[w], &opentype.FaceOptions{Size: float64(size), DPI: 72}))
	}
	return c.faces[key]
}

// capHeight is the height of a capital, as a share of the font's size.
const capHeight = 0.73

// write sets text from x, centred on y and cut short at right. It returns where the text ends.
func (c *canvas) write(text string, x, y, right float64, size int, w fontWeight, colour paint) float64 {
	const mostLetters = 300
	c.SetFontFace(c.face(size, w))
	letters := []rune(text)
	letters = letters[:min(len(letters), mostLetters)]
	text = string(letters)
	width, _ := c.MeasureString(text)
	for x+width > right && len(letters) > 0 {
		letters = letters[:len(letters)-1]
		text = string(letters) + "…"
		width, _ = c.MeasureString(text)
	}
	c.SetColor(colour.colour())
	c.DrawString(text, x, y+float64(size)*capHeight/2)
	return x + width
}

// label sets a few letters with their centre at a point.
func (c *canvas) label(text string, x, y, size float64, colour paint) {
	whole := int(min(max(size, 7), 22))
	c.SetFontFace(c.face(whole, bold))
	c.SetColor(colour.colour())
	c.DrawStringAnchored(text, x, y+float64(whole)*capHeight/2, 0.5, 0)
}
