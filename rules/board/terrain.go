package board

import (
	"fmt"

	"github.com/skirmish/skirmish/configs"
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

const solid = table.BlocksMove | table.BlocksSight | table.Cover

// usual gives each kind of terrain its effects and squad cover save, and the sides that a drawn piece may have.
var usual = [...]struct {
	effects     table.Effect
	save        int8
	long, short [2]table.Dist
}{
	table.Wall:      {solid, 4, sides(3, 7), sides(0.5, 0.5)},
	table.Building:  {solid, 4, sides(4, 7), sides(3, 5)},
	table.Ruin:      {table.BlocksSight | table.Cover | table.Difficult, 4, sides(4, 7), sides(3, 5)},
	table.Rubble:    {table.Cover | table.Difficult, 5, sides(2, 5), sides(2, 3)},
	table.Barricade: {table.Cover | table.Difficult, 5, sides(2, 5), sides(0.5, 0.5)},
	table.Boulder:   {solid, 4, sides(1, 2), sides(1, 1.5)},
	table.Bushes:    {table.Cover, 6, sides(1.5, 3), sides(1, 2)},
	table.Woods:     {table.Cover | table.Difficult, 5, sides(5, 9), sides(4, 7)},
	table.Tent:      {solid, 6, sides(2, 2), sides(2, 2)},
}

// sides is exact, since its arguments are halves.
func sides(least, most float32) [2]table.Dist {
	return [2]table.Dist{table.Dist(least * float32(table.Inch)), table.Dist(most * float32(table.Inch))}
}

// Usual returns a piece with the effects that its kind usually has.
func Usual(kind table.Kind, box table.Box) table.Piece {
	return table.Piece{Box: box, Kind: kind, Effects: usual[kind].effects, Save: usual[kind].save}
}

var effectNames = []string{"blocks_move", "blocks_sight", "cover", "difficult", "none"}

// NewTable checks the table that a config describes, and returns it with its fixed pieces. Errors have paths below "table".
func NewTable(cfg rules.Terrain) (*table.Table, error) {
	const least = 12 * table.Inch
	if min(cfg.Width, cfg.Depth) < least || max(cfg.Width, cfg.Depth) > table.MaxSide {
		return nil, configs.Errorf("table", "each side must be %v to %v long, not %v by %v", least, table.MaxSide, cfg.Width, cfg.Depth)
	}
	t := new(table.Table)
	t.Clear(cfg.Width, cfg.Depth)
	var faults []error
	for i, given := range cfg.Pieces {
		piece, err := fixedPiece(given, t.Bounds())
		if err == nil && !t.Add(piece) {
			err = configs.Errorf("", "a table holds at most %d pieces", table.MaxPieces)
		}
		faults = append(faults, configs.Under(fmt.Sprintf("table.terrain[%d]", i), err))
	}
	if err := configs.Join(faults...); err != nil {
		return nil, err
	}
	return t, nil
}

func fixedPiece(given rules.Piece, bounds table.Box) (table.Piece, error) {
	if given.Kind == "" || given.At == nil || given.Size == nil {
		return table.Piece{}, configs.Errorf("", "a piece needs kind, at and size, as in {kind: ruin, at: [12, 20], size: [6, 4]}")
	}
	kind, err := configs.Choose("kind", "kind of terrain", given.Kind, table.KindNames())
	faults := []error{err}
	at, size := given.At.Point(), given.Size.Point()
	if !bounds.Holds(at) {
		faults = append(faults, configs.Errorf("at", "(%v, %v) is off the %v by %v table", at.X, at.Y, bounds.Max.X, bounds.Max.Y))
	}
	if min(size.X, size.Y) < table.Inch/8 || max(size.X, size.Y) > table.MaxSide {
		faults = append(faults, configs.Errorf("size", "each side must be from an eighth of an inch to %v", table.MaxSide))
	}
	piece := Usual(table.Kind(max(kind, 0)), table.BoxAt(at, size.X, size.Y))
	if len(given.Effects) > 0 {
		piece.Effects = 0
	}
	for i, name := range given.Effects {
		bit, err := configs.Choose(fmt.Sprintf("effects[%d]", i), "effect", name, effectNames)
		if faults = append(faults, err); err == nil && effectNames[bit] != "none" {
			piece.Effects |= 1 << bit
		}
	}
	if given.Save != nil {
		piece.Save, err = SaveRoll("save", *given.Save)
		faults = append(faults, err)
	}
	return piece, configs.Join(faults...)
}

// SaveRoll returns the save that the setting at key gives, or 0 for none. It refuses one that no die could decide.
func SaveRoll(key string, r configs.Roll) (int8, error) {
	if r < 0 || r == 1 || r > 6 {
		return 0, configs.Errorf(key, "a save is 2+ to 6+, or none, not %v", r)
	}
	return int8(r), nil
}

// Scatter describes terrain to draw at random.
type Scatter struct {
	Count int
	// Kinds are drawn evenly, so repeat one to make it common.
	Kinds []table.Kind
	// Area holds every piece, and none overlaps a box in Clear.
	Area  table.Box
	Clear []table.Box
	// Lane is the least gap between pieces. One wider than a base leaves no dead end.
	Lane table.Dist
}

// Scatter adds up to s.Count pieces to the table. It adds fewer when it cannot find room.
func (b *Board) Scatter(s Scatter) {
	const triesEach = 8
	left := min(s.Count, table.MaxPieces-len(b.Table.Pieces()))
	for tries := triesEach * left; left > 0 && tries > 0; tries-- {
		kind := s.Kinds[b.Dice.Below(len(s.Kinds))]
		u := &usual[kind]
		size := table.Point{X: b.Between(u.long[0], u.long[1]), Y: b.Between(u.short[0], u.short[1])}
		if b.Dice.Below(2) == 0 {
			size.X, size.Y = size.Y, size.X
		}
		corner := table.Point{X: b.Between(s.Area.Min.X, s.Area.Max.X-size.X), Y: b.Between(s.Area.Min.Y, s.Area.Max.Y-size.Y)}
		if box := (table.Box{Min: corner, Max: corner.Add(size)}); s.Area.Holds(box.Max) && b.roomFor(box, &s) {
			b.Table.Add(Usual(kind, box))
			left--
		}
	}
}

func (b *Board) roomFor(box table.Box, s *Scatter) bool {
	for _, keep := range s.Clear {
		if box.Overlaps(keep) {
			return false
		}
	}
	wide := box.Grow(s.Lane)
	for near := b.Table.Near(wide, ^table.Effect(0)); near != 0; {
		if b.Table.Pieces()[near.Pop()].Overlaps(wide) {
			return false
		}
	}
	return true
}
