package render

import (
	"fmt"
	"math"
	"strconv"

	"github.com/skirmish/skirmish/env/internal/plain"
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

// side is how a seat is drawn. Sides differ in shape and in the dashes of their tracks too, and the colours are from
// Okabe and Ito's set, which stays distinct to colour-blind eyes.
type side struct {
	colour  paint
	corners int // of its tokens, or 0 for a disc
	dashes  []float64
}

func sideOf(seat rules.Seat) side {
	if seat == rules.Nobody {
		return side{hex(0xc4bdb0), 0, []float64{1, 5}}
	}
	return [rules.MaxSeats]side{
		{hex(0xf2763a), 0, nil},
		{hex(0x56b4e9), 4, []float64{7, 5}},
		{hex(0xf0e442), 3, []float64{1, 4}},
		{hex(0xdd8fbb), 6, []float64{9, 4, 1, 4}},
	}[seat]
}

// leastRadius keeps a model visible on the largest table.
const leastRadius = 6

var ink = hex(0x14110e)

// shape adds the outline of a seat's token.
func (c *canvas) shape(seat rules.Seat, x, y, r float64) {
	switch corners := sideOf(seat).corners; corners {
	case 0:
		c.DrawCircle(x, y, r)
	case 3:
		c.DrawRegularPolygon(corners, x, y, r*1.4, 0)
	case 4:
		c.DrawRectangle(x-r*0.86, y-r*0.86, r*1.72, r*1.72)
	default:
		c.DrawRegularPolygon(corners, x, y, r*1.1, 0)
	}
}

func (c *canvas) token(seat rules.Seat, x, y, r, brightness float64) {
	c.shape(seat, x+r*0.15, y+r*0.2, r)
	c.fill(black.alpha(0.45))
	c.shape(seat, x, y, r)
	c.outline(sideOf(seat).colour.shade(brightness), ink, 1.3)
}

func (c *canvas) place(m *rules.Model) (x, y, r float64) {
	x, y = c.at(m.At)
	return x, y, max(c.pixels(m.Radius), leastRadius)
}

// models draws the fallen first, so that the living stand over them.
func (c *canvas) models() {
	for _, living := range []bool{false, true} {
		sleepers := map[table.Point]int{}
		for i := range c.view.Models {
			m := &c.view.Models[i]
			x, y, r := c.place(m)
			switch {
			case living != (m.Status <= rules.Asleep || m.Status == rules.Carried):
			case m.Status == rules.Carried || m.Holder != rules.None && m.Status == rules.Escaped:
				c.carried(m)
			case m.Status == rules.Reserve || m.Status == rules.Unknown || m.Status == rules.Absent && !m.Is(rules.Token):
			case m.At == table.Point{}: // it was lost without ever being seen on the table
			case m.Status == rules.Asleep:
				c.sleeper(m, x, y, r, sleepers[m.At])
				sleepers[m.At]++
			default:
				c.model(m, x, y, r)
			}
		}
	}
}

func (c *canvas) model(m *rules.Model, x, y, r float64) {
	if m.OnTable() && m.Holder != rules.None {
		holder := &c.view.Models[m.Holder]
		toX, toY := c.at(holder.At.Toward(m.At, holder.Radius))
		c.DrawLine(x, y, toX, toY)
		c.stroke(white, 2)
	}
	switch figure := c.view.Vocabulary.Figure(m.Card); {
	case figure == rules.Vermin:
		c.vermin(m, x, y, r)
	case figure == rules.Bystander && (m.OnTable() || m.Status == rules.Carried):
		c.bystander(m, x, y, r)
	case m.Is(rules.Token):
		c.counter(m, x, y, r)
	case m.Is(rules.Vehicle) && m.Status != rules.Fled:
		c.vehicle(m, x, y, r)
	default:
		c.warrior(m, x, y, r)
	}
}

func (c *canvas) number(id rules.ID, x, y, r float64, colour paint) {
	if id != rules.None {
		c.label(strconv.Itoa(int(id)), x, y, r*1.15, colour)
	}
}

func (c *canvas) cross(x, y, r float64, colour paint) {
	for _, pass := range []struct {
		paint
		width float64
	}{{ink, r*0.35 + 2}, {colour, r * 0.35}} {
		c.DrawLine(x-r, y-r, x+r, y+r)
		c.DrawLine(x-r, y+r, x+r, y-r)
		c.stroke(pass.paint, pass.width)
	}
}

func (c *canvas) warrior(m *rules.Model, x, y, r float64) {
	colour := sideOf(m.Seat).colour
	for _, condition := range c.view.Vocabulary.Own(m.Conditions) {
		switch condition.Shape {
		case rules.Crosshair:
			c.crosshair(x, y, r*1.6, hex(0xff4040))
		case rules.Halo:
			c.DrawCircle(x, y, r*1.6)
			c.outline(gold.alpha(0.3), gold, 1.6)
		}
	}
	switch {
	case m.Status == rules.OutOfAction:
		c.shape(m.Seat, x, y, r*0.9)
		c.fill(blood.alpha(0.75))
		c.cross(x, y, r*0.45, colour)
	case !m.OnTable():
		c.shape(m.Seat, x, y, r*0.9)
		c.outline(ink.alpha(0.55), colour.alpha(0.8), 1.2)
		c.number(m.ID, x, y, r*0.9, colour.mix(white, 0.3))
	case m.Status != rules.Standing:
		c.token(m.Seat, x, y, r, 0.5)
		c.number(m.ID, x, y, r, white)
		c.DrawLine(x-r, y+r*0.8, x+r, y+r*0.8)
		if m.Status == rules.Stunned {
			c.DrawLine(x-r, y-r*0.8, x+r, y-r*0.8)
		}
		c.stroke(white, max(1.5, r*0.16))
	case m.Has(rules.Hiding):
		c.token(m.Seat, x, y, r, 0.25)
		c.shape(m.Seat, x, y, r)
		c.stroke(colour, 1.6, 2, 3.5)
		c.number(m.ID, x, y, r, colour)
	default:
		c.token(m.Seat, x, y, r, 1)
		c.number(m.ID, x, y, r, ink)
	}
	if m.Is(rules.Leader | rules.Character) {
		c.star(5, x-r*0.8, y-r*0.85, max(r*0.55, 4.5), 0.45)
		c.outline(gold, ink, 0.8)
	}
	if m.OnTable() {
		c.badges(m, x, y, r)
	}
}

func (c *canvas) badges(m *rules.Model, x, y, r float64) {
	if m.Has(rules.Fleeing) { // a white flag
		c.polygon(x+r*0.7, y-r*0.2, x+r*0.7, y-r*1.7, x+r*1.8, y-r*1.3, x+r*0.85, y-r*0.9)
		c.outline(white, ink, 0.8)
	}
	if m.Has(rules.Dazed) {
		c.label("z", x+r, y-r, r, white)
	}
	const mostPips = 10
	for i := int8(0); i < min(m.W, mostPips) && m.W > 1; i++ {
		pip := max(r*0.17, 2)
		c.DrawCircle(x+(float64(i)-float64(min(m.W, mostPips)-1)/2)*pip*2.4, y+r+pip*0.6, pip)
		if i < m.Wounds {
			c.outline(hex(0xe83a3a), ink, 0.8)
		} else {
			c.outline(ink, parchment.alpha(0.6), 0.8)
		}
	}
}

func (c *canvas) crosshair(x, y, r float64, colour paint) {
	c.DrawCircle(x, y, r)
	for quarter := range 4 {
		sin, cos := math.Sincos(float64(quarter) * math.Pi / 2)
		c.DrawLine(x+cos*r*0.8, y+sin*r*0.8, x+cos*r*1.3, y+sin*r*1.3)
	}
	c.stroke(colour, 1.6)
}

// sleeper draws the nth sleeper in a piece of terrain.
func (c *canvas) sleeper(m *rules.Model, x, y, r float64, n int) {
	r = max(r*0.55, leastRadius*0.8)
	sin, cos := math.Sincos(float64(n)*2*math.Pi/3 + float64(n/3))
	x, y = x-sin*r*1.3, y-cos*r*1.3
	c.token(m.Seat, x, y, r, 0.55)
	c.label("z", x, y-r*0.15, r*1.5, white)
	if m.Is(rules.Leader) {
		c.star(5, x-r, y-r, r*0.8, 0.45)
		c.outline(gold, ink, 0.8)
	}
}

// counter draws a token, with the number of the warrior under it if the viewer knows of one.
func (c *canvas) counter(m *rules.Model, x, y, r float64) {
	colour := sideOf(m.Seat).colour
	if !m.OnTable() { // where it was turned over
		c.shape(m.Seat, x, y, r*0.6)
		c.stroke(colour.alpha(0.6), 1.2)
		return
	}
	c.token(m.Seat, x, y, r, 0.15)
	c.shape(m.Seat, x, y, r*0.9)
	c.stroke(colour, 1.5)
	if c.number(m.Hides, x, y, r, white); m.Hides == rules.None {
		c.label("?", x, y, r*1.3, colour)
	}
}

func (c *canvas) vermin(m *rules.Model, x, y, r float64) {
	fur, skin := hex(0xd9c4a3), hex(0xf0a0a0)
	if m.Status != rules.Standing {
		fur = fur.shade(0.7)
	}
	if m.Status == rules.Fallen || m.Status == rules.OutOfAction {
		c.DrawCircle(x, y, r*1.1)
		c.fill(blood.alpha(0.8))
	}
	c.Push()
	c.RotateAbout(float64(m.ID)*2.4, x, y) // they have no facing, but should not all look east
	c.MoveTo(x-r*0.8, y)
	c.CubicTo(x-r*1.4, y-r*0.7, x-r*1.5, y+r*0.7, x-r*2.1, y+r*0.1)
	c.stroke(skin, max(r*0.16, 1.2))
	c.DrawEllipse(x-r*0.15, y, r*0.85, r*0.58)
	c.outline(fur, ink, 1)
	c.polygon(x+r*0.4, y-r*0.42, x+r*1.35, y, x+r*0.4, y+r*0.42)
	c.outline(fur, ink, 1)
	c.DrawCircle(x+r*0.45, y-r*0.42, r*0.22)
	c.DrawCircle(x+r*0.45, y+r*0.42, r*0.22)
	c.outline(skin, ink, 0.7)
	c.Pop()
}

// carried draws a model beside its holder.
func (c *canvas) carried(m *rules.Model) {
	if m.Holder == rules.None {
		return
	}
	x, y, r := c.place(&c.view.Models[m.Holder])
	midX, midY := c.rect(c.bounds).centre()
	// It hangs on the inward side, to stay in the picture when its carrier has left by an edge.
	sin, cos := math.Sincos(math.Atan2(midY-y, midX-x) + 0.8*float64(m.ID%3-1))
	c.model(m, x+cos*r*1.8, y+sin*r*1.8, r*0.8)
}

func (c *canvas) bystander(m *rules.Model, x, y, r float64) {
	ring := white
	if m.Holder != rules.None {
		ring = sideOf(c.view.Models[m.Holder].Seat).colour
	}
	c.DrawCircle(x, y, r*1.7)
	c.fill(white.alpha(0.2))
	c.DrawRegularPolygon(4, x, y, r*1.3, math.Pi/4)
	c.outline(white, ring.mix(ink, 0.2), 2.5)
	c.label(capitalise(fmt.Sprintf("%.1s", plain.Text(m.Tags[0]))), x, y, r*1.1, ink)
}

func (c *canvas) vehicle(m *rules.Model, x, y, r float64) {
	hull := sideOf(m.Seat).colour.shade(0.72)
	if !m.OnTable() {
		c.DrawCircle(x, y, r*1.15)
		c.fill(black.alpha(0.4))
		hull = hull.mix(ink, 0.7)
	}
	c.Push()
	c.RotateAbout(radians(m.Facing), x, y)
	for _, track := range []float64{-0.68, 0.36} {
		c.DrawRectangle(x-r*0.75, y+r*track, r*1.5, r*0.32)
		c.outline(hex(0x33302c), ink, 1)
	}
	c.polygon(x-r*0.8, y-r*0.48, x+r*0.55, y-r*0.48, x+r*0.9, y-r*0.2, x+r*0.9, y+r*0.2, x+r*0.55, y+r*0.48, x-r*0.8, y+r*0.48)
	c.outline(hull, ink, 1.3)
	c.DrawLine(x, y, x+r*1.1, y)
	c.stroke(ink, r*0.14)
	c.Pop()
	turret := max(r*0.36, leastRadius)
	if !m.OnTable() {
		c.cross(x, y, turret*0.7, sideOf(m.Seat).colour)
		return
	}
	c.token(m.Seat, x, y, turret, 1)
	c.number(m.ID, x, y, turret, ink)
	if m.Has(rules.Immobilised) {
		c.cross(x-r*0.6, y+r*0.6, turret*0.4, white)
	}
}
