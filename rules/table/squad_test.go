package table

import "testing"

func TestTheDepthOfAllWoodsOnALineAddsUp(t *testing.T) {
	var tb Table
	tb.Clear(48*Inch, 48*Inch)
	for _, x := range []Dist{10 * Inch, 20 * Inch} {
		tb.Add(Piece{Box: Span(Point{x, 0}, Point{x + 4*Inch, 48 * Inch}), Kind: Woods, Effects: Cover})
	}
	for x, want := range map[Dist]bool{18 * Inch: true, 22 * Inch: true, 23 * Inch: false} {
		if got := tb.SeesThroughWoods(Point{Inch, Inch}, Point{x, Inch}); got != want {
			t.Errorf("sees to %v = %v, want %v", x, got, want)
		}
	}
}

func TestACoverSaveIsForThoseInAPieceOrCloseBehindIt(t *testing.T) {
	var tb Table
	tb.Clear(48*Inch, 48*Inch)
	tb.Add(Piece{Box: Span(Point{10 * Inch, 0}, Point{14 * Inch, 48 * Inch}), Kind: Ruin, Effects: Cover, Save: 4})
	for x, want := range map[Dist]int8{9 * Inch: 0, 12 * Inch: 4, 16 * Inch: 4, 17 * Inch: 0} {
		if got := tb.CoverSave(Point{Inch, Inch}, Base{Point{x, Inch}, Inch / 2}); got != want {
			t.Errorf("save at %v = %d, want %d", x, got, want)
		}
	}
}
