package scan

import "github.com/skirmish/skirmish/rules/table"

// BandWidth is that of a range band of the squad game.
const BandWidth = 6 * table.Inch

// Bands holds a number for each band of range. Beyond the last it is 0.
type Bands [lanes]int32

// BandOf returns the band that a range is in, which is len(Bands) for any beyond the last.
func BandOf(d table.Dist) int { return int(min(uint32(max(d-1, 0))/uint32(BandWidth), lanes)) }

// At returns the number for a range.
func (b *Bands) At(d table.Dist) int32 {
	band := BandOf(d)
	return b[band%lanes] & int32(band/lanes-1)
}

// Ranged is what [Bands.Less] returns.
type Ranged struct {
	bands *Bands
	less  table.Dist
}

// Less returns the bands as they apply to distances that are first shortened by d.
func (b *Bands) Less(d table.Dist) Ranged { return Ranged{b, d} }
