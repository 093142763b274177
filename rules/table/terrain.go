package table

import "math/bits"

const (
	// MaxPieces lets a set of pieces fit one machine word.
	MaxPieces = 64
	// MaxSide is the longest table edge: twice that of a large gaming table.
	MaxSide = 144 * Inch
	// strips is how many bands each axis is cut into for finding pieces.
	strips = 32
	// leastShift makes a strip at least half an inch wide, so that stripAt covers twice Far either way.
	leastShift = 9
)

// Effect is what a piece of terrain does. A piece has any mix of them.
type Effect uint8

const (
	// BlocksMove keeps bases out.
	BlocksMove Effect = 1 << iota
	// BlocksSight stops a line of sight that passes through. One can still see into the piece, and out of it.
	BlocksSight
	// Cover shelters a model in or behind the piece.
	Cover
	// Difficult slows movement.
	Difficult
)

// Kind says what a piece looks like. The rules go by its effects.
type Kind uint8

// The kinds of terrain.
const (
	Wall Kind = iota
	Building
	Ruin
	Rubble
	Barricade
	Boulder
	Bushes
	Woods
	Tent
)

var kindNames = [...]string{"wall", "building", "ruin", "rubble", "barricade", "boulder", "bushes", "woods", "tent"}

func (k Kind) String() string { return kindNames[k] }

// KindNames lists the kinds' names, in the order of their values.
func KindNames() []string { return append([]string(nil), kindNames[:]...) }

// Piece is one piece of terrain.
type Piece struct {
	Box
	Kind    Kind
	Effects Effect
	// Save is the cover save that the piece gives in a squad game, or 0.
	Save int8
}

// Set is a set of pieces, by index.
type Set uint64

// Pop removes the lowest index from a set that is not empty, and returns it.
func (s *Set) Pop() int {
	i := bits.TrailingZeros64(uint64(*s))
	*s &= *s - 1
	return i & (MaxPieces - 1)
}

// Table is a playing area and its terrain. It holds no pointer, so assigning one copies it.
type Table struct {
	size   Point
	count  int
	pieces [MaxPieces]Piece
	with   [16]Set // by mix of effects: the pieces that have any of them
	woods  Set
	shift  uint8 // from a coordinate to its strip
	// For each axis and strip, the pieces that begin by it and those that end from it on. Two lookups an axis
	// then give the pieces near any box, however many pieces there are.
	beginBy, endFrom [2][strips]Set
}

// Clear makes t a bare table of the given size.
func (t *Table) Clear(width, depth Dist) {
	*t = Table{size: Point{width, depth}, shift: leastShift}
	for max(width, depth)>>t.shift >= strips {
		t.shift++
	}
}

// Add lays a piece, and reports false if the table already has MaxPieces.
func (t *Table) Add(p Piece) bool {
	if t.count == MaxPieces {
		return false
	}
	bit := Set(1) << t.count
	t.pieces[t.count] = p
	t.count++
	if p.Kind == Woods {
		t.woods |= bit
	}
	for mix := range t.with {
		if p.Effects&Effect(mix) != 0 {
			t.with[mix] |= bit
		}
	}
	for axis, span := range [2][2]Dist{{p.Min.X, p.Max.X}, {p.Min.Y, p.Max.Y}} {
		for s := t.strip(span[0]); s < strips; s++ {
			t.beginBy[axis][s] |= bit
		}
		for s := t.strip(span[1]); s >= 0; s-- {
			t.endFrom[axis][s] |= bit
		}
	}
	return true
}

// stripAt clamps a count of strips, which has had half its length added, to the table. A lookup takes no branch.
var stripAt = func() (at [1 << 13]uint8) {
	for i := range at {
		at[i] = uint8(min(max(i-len(at)/2, 0), strips-1))
	}
	return at
}()

func (t *Table) strip(d Dist) int {
	return int(stripAt[uint32(d>>(t.shift&31)+Dist(len(stripAt)/2))%uint32(len(stripAt))] % strips)
}

// Bounds returns the playing area.
func (t *Table) Bounds() Box { return Box{Max: t.size} }

// Pieces returns the terrain. The caller must not change it.
func (t *Table) Pieces() []Piece { return t.pieces[:t.count] }

// Near returns every piece that has one of the effects and touches area, and perhaps a few that lie close to it.
func (t *Table) Near(area Box, effects Effect) Set {
	return t.with[effects&15] &
		t.beginBy[0][t.strip(area.Max.X)] & t.endFrom[0][t.strip(area.Min.X)] &
		t.beginBy[1][t.strip(area.Max.Y)] & t.endFrom[1][t.strip(area.Min.Y)]
}

// At returns the effects of the terrain at p.
func (t *Table) At(p Point) Effect {
	var effects Effect
	for near := t.Near(Box{p, p}, ^Effect(0)); near != 0; {
		if piece := &t.pieces[near.Pop()]; piece.Holds(p) {
			effects |= piece.Effects
		}
	}
	return effects
}

// Beside reports whether a piece with one of the effects is within d of the base's rim.
func (t *Table) Beside(b Base, d Dist, effects Effect) bool {
	for near := t.Near(Box{b.At, b.At}.Grow(b.Radius+d), effects); near != 0; {
		if t.pieces[near.Pop()].Clamp(b.At).Within(b.At, b.Radius+d) {
			return true
		}
	}
	return false
}

// Fits reports whether a base may stand there: wholly on the table, and clear of what blocks movement.
func (t *Table) Fits(b Base) bool {
	if !t.Bounds().Grow(-b.Radius).Holds(b.At) {
		return false
	}
	for near := t.Near(Box{b.At, b.At}.Grow(b.Radius), BlocksMove); near != 0; {
		if t.pieces[near.Pop()].under(b) {
			return false
		}
	}
	return true
}

// Free reports whether a base fits and overlaps none of the crowd.
func (t *Table) Free(b Base, crowd []Base) bool { return !b.overlapsAny(crowd) && t.Fits(b) }

// Sees reports whether terrain leaves a line of sight between p and q.
func (t *Table) Sees(p, q Point) bool {
	span, twice, line := Span(p, q), p.Add(p), q.Sub(p)
	for near := t.Near(span, BlocksSight); near != 0; {
		if b := &t.pieces[near.Pop()].Box; b.beside(twice, line) < 0 && b.Overlaps(span) && !b.Holds(p) && !b.Holds(q) {
			return false
		}
	}
	return true
}

// Covered reports whether the target is in cover, or partly behind it, as seen from p. A piece within an inch of
// the viewer, and nearer to him than to the target, is the viewer's own cover and does not count.
func (t *Table) Covered(p Point, target Base) bool {
	for near := t.Near(Span(p, target.At).Grow(target.Radius), Cover); near != 0; {
		piece := &t.pieces[near.Pop()]
		if piece.Holds(target.At) {
			return true
		}
		// Ending the line short of the target keeps a wall at its back from counting.
		if piece.Grow(target.Radius-Touch).Crosses(p, target.At.Toward(p, target.Radius)) {
			if own := piece.To(p); own > Inch+target.Radius || own > piece.To(target.At) {
				return true
			}
		}
	}
	return false
}

// Nearest returns the first point that ok accepts, trying p and then ever wider rings round it. It reports false if
// there is none on the table.
func (t *Table) Nearest(p Point, ok func(Point) bool) (Point, bool) {
	if ok(p) {
		return p, true
	}
	const spacing = Inch / 2
	bounds := t.Bounds()
	inward := p.Bearing(bounds.Centre())
	for ring := Dist(1); ring*spacing <= t.size.X+t.size.Y; ring++ {
		n := min(6*int(ring), 256)
		for i := range n {
			if q := p.Step(inward+Angle(i*256/n), ring*spacing); bounds.Holds(q) && ok(q) {
				return q, true
			}
		}
	}
	return p, false
}
