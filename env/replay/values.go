package replay

import (
	"cmp"
	"encoding/json"
	"errors"
	"math"
	"slices"

	"github.com/skirmish/skirmish/configs"
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

// Point is inches east and north of the table's south-west corner.
type Point [2]float64

// UnmarshalJSON refuses all but two numbers, where encoding/json would pad or cut the list.
func (p *Point) UnmarshalJSON(data []byte) error {
	var three [3]*float64
	if json.Unmarshal(data, &three) != nil || three[0] == nil || three[1] == nil || three[2] != nil {
		return errors.New("a point is two numbers, as [12.5, 30]")
	}
	*p = Point{*three[0], *three[1]}
	return nil
}

// PointOf converts a point to inches.
func PointOf(p table.Point) Point { return Point{inches(p.X), inches(p.Y)} }

// inches returns the shortest decimal that rounds back to d.
func inches(d table.Dist) float64 {
	for scale := 1.0; ; scale *= 10 {
		short := math.Round(d.Inches()*scale) / scale
		if table.Dist(math.Round(short*float64(table.Inch))) == d {
			return short
		}
	}
}

func idOf(id rules.ID) *int {
	if id == rules.None {
		return nil
	}
	return new(int(id))
}

// seatName is empty for rules.Nobody.
func seatName(seat rules.Seat, seats []string) string {
	if seat < 0 {
		return ""
	}
	return seats[seat]
}

func seatNames(set rules.Seats, seats []string) []string {
	names := []string{}
	for i, name := range seats {
		if set.Has(rules.Seat(i)) {
			names = append(names, name)
		}
	}
	return names
}

// The names of each enum, by value, and of each set, by bit.
var (
	pieceNames  = table.KindNames()
	statusNames = convert(namesUpTo(rules.Unknown), spell)
	phaseNames  = namesUpTo(rules.Over)
	traitNames  = convert((^rules.Trait(0)).Names(), spell)
	effectNames = []string{"blocks_move", "blocks_sight", "cover", "difficult"}
)

// spell gives the two names that the format has otherwise than the engine.
func spell(name string) string {
	return cmp.Or(map[string]string{"fallen": "carcass", "token": "chit"}[name], name)
}

// StatusName returns a status as the format spells it.
func StatusName(s rules.Status) string { return statusNames[s] }

func namesUpTo[E interface {
	~uint8
	String() string
}](last E) (names []string) {
	for e := E(0); e <= last; e++ {
		names = append(names, e.String())
	}
	return names
}

// decoder converts values for the engine. It keeps the first fault, and gives a harmless value for each.
type decoder struct {
	seats []string
	words *rules.Vocabulary
	err   error
}

func (d *decoder) fail(path, format string, args ...any) {
	if d.err == nil {
		d.err = configs.Errorf(path, format, args...)
	}
}

func (d *decoder) need(path string, given bool) bool {
	if !given {
		d.fail(path, "is missing")
	}
	return given
}

func (d *decoder) between(path string, n, low, high int) int {
	if n < low || n > high {
		d.fail(path, "%d is not from %d to %d", n, low, high)
		return low
	}
	return n
}

// id reads an index into a list of n.
func (d *decoder) id(path string, id *int, n int) rules.ID {
	if id == nil {
		return rules.None
	}
	return rules.ID(d.between(path, *id, 0, n-1))
}

func (d *decoder) name(path, what, name string, known []string) int {
	i := slices.Index(known, name)
	if i < 0 && d.need(path, name != "") {
		var err error
		i, err = configs.Choose(path, what, name, known)
		d.err = cmp.Or(d.err, err)
	}
	return max(i, 0)
}

func (d *decoder) set(path, what string, names, known []string) (set uint64) {
	for _, name := range names {
		set |= 1 << d.name(path, what, name, known)
	}
	return set
}

const ownConditions = rules.OwnCondition<<rules.MaxOwnConditions - 1

func (d *decoder) conditions(names []string) rules.Condition {
	known := append(d.words.ConditionNames(ownConditions), d.words.ConditionNames(^ownConditions)...)
	return rules.Condition(d.set("conditions", "condition", names, known))
}

func (d *decoder) seat(path, name string) rules.Seat {
	if name == "" {
		return rules.Nobody
	}
	return rules.Seat(d.name(path, "seat", name, d.seats))
}

func (d *decoder) dist(path string, inches float64) table.Dist {
	dist, err := table.FromInches(inches)
	if err != nil {
		d.fail(path, "%v", err)
	}
	return dist
}

func (d *decoder) length(path string, inches float64, most table.Dist) table.Dist {
	dist := d.dist(path, inches)
	if dist < 0 || dist > most {
		d.fail(path, "%v is not from 0 to %v", inches, most)
		return 0
	}
	return dist
}

func (d *decoder) point(path string, p *Point) table.Point {
	if !d.need(path, p != nil) {
		return table.Point{}
	}
	return table.Point{X: d.dist(path, p[0]), Y: d.dist(path, p[1])}
}

func (d *decoder) angle(path string, degrees *float64) table.Angle {
	if !d.need(path, degrees != nil) {
		return 0
	}
	if !(math.Abs(*degrees) <= 360) {
		d.fail(path, "%v is not from -360 to 360 degrees", *degrees)
		return 0
	}
	return table.Angle(int(math.Round(*degrees * 256 / 360)))
}
