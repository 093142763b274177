package board

import (
	"fmt"

	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

// MaxMarkers is how many markers can be laid in a game.
const MaxMarkers = 64

// Lay adds a marker to the views of the present audience. Model may be None.
func (b *Board) Lay(kind rules.MarkerKind, model rules.ID, at table.Point, facing table.Angle) {
	if len(b.Markers) == MaxMarkers {
		panic(fmt.Sprintf("a game lays at most %d markers", MaxMarkers))
	}
	for seat := range rules.Seat(rules.MaxSeats) {
		if !b.Audience.Has(seat) {
			b.unseen[seat] |= 1 << len(b.Markers)
		}
	}
	b.Markers = append(b.Markers, b.Mark(kind, model, at, facing))
}

// Reveal shows everyone the marker with an index in Markers, as if it were laid now.
func (b *Board) Reveal(index int) {
	audience, m := b.Audience, b.Markers[index]
	b.Audience = rules.Everyone
	b.Markers[index] = b.Mark(m.Kind, m.Model, m.At, m.Facing)
	b.Audience = audience
	for seat := range b.unseen {
		b.unseen[seat] &^= 1 << index
	}
}

func (b *Board) appendMarkers(known []rules.Marker, seat rules.Seat) []rules.Marker {
	if seat < 0 || b.unseen[seat] == 0 {
		return append(known, b.Markers...)
	}
	for i, m := range b.Markers {
		if b.unseen[seat]>>i&1 == 0 {
			known = append(known, m)
		}
	}
	return known
}

// Mark tells of a marker that the scenario keeps, and adds to views, itself.
func (b *Board) Mark(kind rules.MarkerKind, model rules.ID, at table.Point, facing table.Angle) rules.Marker {
	if b.Log != nil {
		b.Tell(rules.Event{Type: rules.Marked, Marker: kind, Model: model, Target: rules.None, At: at, Facing: facing})
	}
	return rules.Marker{Kind: kind, Model: model, At: at, Facing: facing, Turn: int16(b.Turn)}
}
