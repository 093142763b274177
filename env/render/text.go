package render

import (
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/skirmish/skirmish/env/internal/plain"
	"github.com/skirmish/skirmish/env/replay"
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

// Text describes a view: a map, the terrain, every model, and the pending decision. Seats names the seats.
func Text(v *rules.View, seats []string) string {
	var b strings.Builder
	size := v.Table.Bounds().Size()
	fmt.Fprintf(&b, "%s. The table is %v by %v, as %s sees it.\n", clock(v, seats), size.X, size.Y, seatName(v.Seat, seats))
	writeMap(&b, v)
	writeTerrain(&b, v)
	for seat := range rules.Seat(v.Seats) {
		heading := fmt.Sprintf("%s (%c)", seatName(seat, seats), 'A'+seat)
		if v.Score != [rules.MaxSeats]int16{} {
			heading += fmt.Sprint(", score ", v.Score[seat])
		}
		writeModels(&b, v, seat, heading)
	}
	writeModels(&b, v, rules.Nobody, "neutral (N)")
	writeCards(&b, v)
	for _, m := range v.Markers {
		fmt.Fprintf(&b, "Marker: %s at %s, turn %d", spaced(string(m.Kind)), spot(m.At), m.Turn)
		b.WriteString(strings.TrimSpace(". "+Learnt(v, &m)) + "\n")
	}
	for _, clue := range v.Clues {
		b.WriteString("Clue: " + Clue(v, clue) + "\n")
	}
	writeDecision(&b, v, seats)
	return b.String()
}

// mapColumns fits a terminal. A character is twice as tall as it is wide.
const mapColumns = 72

func writeMap(b *strings.Builder, v *rules.View) {
	size := v.Table.Bounds().Size()
	cell := max((max(size.X, size.Y)+mapColumns-1)/mapColumns, table.Inch/2)
	columns, rows := int((size.X+cell-1)/cell), int((size.Y+2*cell-1)/(2*cell))
	grid := []byte(strings.Repeat(".", columns*rows))
	paint := func(area table.Box, symbol byte) {
		for y := max(int(area.Min.Y/(2*cell)), 0); y <= min(int(area.Max.Y/(2*cell)), rows-1); y++ {
			for x := max(int(area.Min.X/cell), 0); x <= min(int(area.Max.X/cell), columns-1); x++ {
				grid[(rows-1-y)*columns+x] = symbol
			}
		}
	}
	for _, solid := range []bool{false, true} {
		for _, p := range v.Table.Pieces() {
			if symbol := terrainSymbol(p.Effects); solid == (symbol == '#') {
				// Shrinking it leaves out the cells that it barely touches.
				paint(p.Grow(-min(cell, p.Size().X, p.Size().Y)/2), symbol)
			}
		}
	}
	for i := range v.Models {
		if m := &v.Models[i]; m.OnTable() {
			paint(table.Box{Min: m.At, Max: m.At}, modelSymbol(m))
		}
	}
	if m := v.Actor(); m != nil && m.OnTable() {
		paint(table.Box{Min: m.At, Max: m.At}, '@')
	}
	for y := range rows {
		b.Write(grid[y*columns:][:columns])
		b.WriteByte('\n')
	}
	b.WriteString("North is up. # blocks the way, % blocks sight, : is cover or rough, @ is to act, lower case is down.\n")
}

func writeTerrain(b *strings.Builder, v *rules.View) {
	b.WriteString("Terrain, in inches east and north of the south-west corner\n")
	for i, p := range v.Table.Pieces() {
		words := []string{fmt.Sprintf("  %s%s: %s to %s", pieceName(v, rules.ID(i)), sleepersIn(v, rules.ID(i)), spot(p.Min), spot(p.Max))}
		for bit, effect := range [...]string{"blocks the way", "blocks sight", "cover", "rough"} {
			if p.Effects>>bit&1 != 0 {
				words = append(words, effect)
			}
		}
		b.WriteString(strings.Join(words, ", ") + "\n")
	}
}

// writeCards gives each different card once, after the numbers of the models that have it.
func writeCards(b *strings.Builder, v *rules.View) {
	var cards []string
	holders := map[string][]string{}
	for i := range v.Models {
		if m := &v.Models[i]; m.Status != rules.Absent && !m.Is(rules.Token) {
			card := plain.Text(m.Name) + ", " + cardWords(m.Card)
			if holders[card] == nil {
				cards = append(cards, card)
			}
			holders[card] = append(holders[card], fmt.Sprint(m.ID))
		}
	}
	b.WriteString("Profiles\n")
	for _, card := range cards {
		fmt.Fprintf(b, "  %s: %s\n", strings.Join(holders[card], ", "), card)
	}
}

func cardWords(c *rules.Card) string {
	words := []string{fmt.Sprintf("M%d WS%d BS%d S%d T%d W%d I%d A%d Ld%d", c.M, c.WS, c.BS, c.S, c.T, c.W, c.I, c.A, c.Ld)}
	if c.Save != 0 {
		words = append(words, fmt.Sprintf("save %d+", c.Save))
	}
	if c.Is(rules.Vehicle) {
		words = append(words, fmt.Sprintf("armour %d/%d/%d", c.Armour[0], c.Armour[1], c.Armour[2]))
	}
	for _, w := range c.Missiles {
		words = append(words, fmt.Sprintf("%s %v", spaced(w.Name), w.Range))
	}
	traits := slices.DeleteFunc(c.Traits.Names(), func(name string) bool { return slices.Contains(c.Gear, name) || slices.Contains(c.Skills, name) })
	rest := slices.DeleteFunc(slices.Concat(c.Gear, c.Skills, c.Spells, traits), func(name string) bool {
		return slices.ContainsFunc(c.Missiles, func(w rules.Weapon) bool { return w.Name == name })
	})
	for _, name := range rest {
		words = append(words, spaced(name))
	}
	return strings.Join(words, ", ")
}

func terrainSymbol(effects table.Effect) byte {
	switch {
	case effects&table.BlocksMove != 0:
		return '#'
	case effects&table.BlocksSight != 0:
		return '%'
	}
	return ':'
}

func modelSymbol(m *rules.Model) byte {
	symbol := byte('N')
	if m.Seat != rules.Nobody {
		symbol = 'A' + byte(m.Seat)
	}
	if m.Status != rules.Standing {
		symbol += 'a' - 'A'
	}
	return symbol
}

func writeModels(b *strings.Builder, v *rules.View, seat rules.Seat, heading string) {
	var lines strings.Builder
	columns := tabwriter.NewWriter(&lines, 0, 0, 2, ' ', 0)
	for i := range v.Models {
		if m := &v.Models[i]; m.Seat == seat && m.Status != rules.Absent {
			place := "-"
			if m.Status <= rules.Fallen {
				place = spot(m.At)
			}
			fmt.Fprintf(columns, "  %3d\t%s\t%s\t%s\n", m.ID, nameOf(v.Models[i:i+1], 0), place, strings.Join(state(v, m), ", "))
		}
	}
	if _ = columns.Flush(); lines.Len() > 0 { // a strings.Builder never fails
		b.WriteString(heading + "\n" + lines.String())
	}
}

func state(v *rules.View, m *rules.Model) []string {
	notes := []string{spaced(replay.StatusName(m.Status))}
	if m.Status == rules.Carried || m.OnTable() && m.Holder != rules.None {
		notes[0] = "with " + nameOf(v.Models, m.Holder)
	}
	if m.Status == rules.Asleep && m.Bed != rules.None {
		notes[0] += " in " + pieceName(v, m.Bed)
	}
	if !m.OnTable() {
		return notes
	}
	if m.Hides != rules.None {
		notes = append(notes, "hides "+nameOf(v.Models, m.Hides))
	}
	if len(v.Units) > 0 && m.Unit != rules.None {
		notes = append(notes, fmt.Sprint("unit ", m.Unit))
	}
	if m.W > 1 {
		notes = append(notes, fmt.Sprintf("%d of %d wounds", m.Wounds, m.W))
	}
	for _, condition := range v.Vocabulary.ConditionNames(m.Conditions &^ rules.Acted) {
		notes = append(notes, spaced(condition))
	}
	if watch(v, m) > 0 || m.Is(rules.Vehicle) {
		notes = append(notes, "facing "+compass(m.Facing))
	}
	return notes
}

func writeDecision(b *strings.Builder, v *rules.View, seats []string) {
	d := &v.Decision
	if d.Seat == rules.Nobody {
		return
	}
	b.WriteString(seatName(d.Seat, seats) + " is to decide")
	if d.Question != "" {
		b.WriteString(" (" + spaced(string(d.Question)))
		if d.Actor != rules.None {
			b.WriteString(", " + nameOf(v.Models, d.Actor))
		}
		if d.Subject != rules.None {
			b.WriteString(" against " + nameOf(v.Models, d.Subject))
		}
		options := make([]string, len(d.Options))
		for i, o := range d.Options {
			if options[i] = Label(v, o); o.Kind == rules.Place {
				options[i] += " between " + spot(d.Zone.Area.Min) + " and " + spot(d.Zone.Area.Max) + zoneLimits(&d.Zone)
			}
		}
		b.WriteString("): " + strings.Join(options, "; "))
	}
	b.WriteString(".\n")
	if d.Question != "" {
		b.WriteString(Prompt(v) + "\n")
	}
}

func zoneLimits(z *rules.Zone) (words string) {
	if z.Hole != (table.Box{}) {
		words = ", but not between " + spot(z.Hole.Min) + " and " + spot(z.Hole.Max)
	}
	if z.Circle.Radius != 0 {
		words += fmt.Sprintf(", within %v of %s", z.Circle.Radius, spot(z.Circle.At))
	}
	return words
}
