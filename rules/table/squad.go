package table

// WoodsSight is how much woodland a line of sight may cross in the squad game.
const WoodsSight = 6 * Inch

// Sightlines returns the pieces that block sight, and the woods, which may.
func (t *Table) Sightlines() (walls, woods Set) { return t.with[BlocksSight], t.woods }

// SeesThroughWoods is Sees, with woods too blocking a line that runs through more than 6 inches of them.
func (t *Table) SeesThroughWoods(p, q Point) bool {
	if !t.Sees(p, q) {
		return false
	}
	wooded := Dist(0)
	for near := t.Near(Span(p, q), ^Effect(0)) & t.woods; near != 0; {
		enter, leave := t.pieces[near.Pop()].Clip(p, q)
		wooded += leave - enter
	}
	return wooded <= WoodsSight
}

// CoverSave returns the best save that terrain gives a target in the squad game, or 0. A piece counts if the target
// stands in it, or within 2 inches behind it as seen from p.
func (t *Table) CoverSave(p Point, target Base) int8 {
	reach, best := target.Radius+2*Inch, int8(0)
	for near := t.Near(Box{target.At, target.At}.Grow(reach), Cover); near != 0; {
		piece := &t.pieces[near.Pop()]
		if piece.Save == 0 || best != 0 && piece.Save >= best {
			continue
		}
		if piece.Holds(target.At) ||
			piece.Clamp(target.At).Within(target.At, reach) && !piece.Holds(p) && piece.Crosses(p, target.At) {
			best = piece.Save
		}
	}
	return best
}
