package tabletop

import (
	"github.com/skirmish/skirmish/env/replay"
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

// aim shows where an action would lead. It reads the view alone: trying the action on a copy of the game would give
// away the coming dice, and whoever is hiding.
func (g *game) aim(decision int, action replay.Action) (any, error) {
	v, a, err := g.intend(decision, action)
	if err != nil {
		return nil, err
	}
	return map[string]any{"path": pathOf(v, a)}, nil
}

// pathOf is a placement's spot, or a move's way. It is empty for an action with no destination.
func pathOf(v *rules.View, a rules.Action) []replay.Point {
	path := []replay.Point{}
	for _, p := range route(v, a) {
		path = append(path, replay.Point{p.X.Inches(), p.Y.Inches()})
	}
	return path
}

func route(v *rules.View, a rules.Action) []table.Point {
	if !a.Kind.HasDestination() {
		return nil
	}
	actor := v.Actor()
	if a.Kind == rules.Place || actor == nil {
		return []table.Point{a.To}
	}
	option, _ := v.Decision.Find(a.Kind)
	if len(v.Units) > 0 { // dice decide how far a unit gets through rough ground, so this is only its aim
		from := v.Units[actor.Unit].Extent.At
		return []table.Point{from, v.Table.Bounds().Clamp(from.Toward(a.To, min(from.To(a.To), option.Reach)))}
	}
	way := rules.MoveRoute(v.Table, v.Models, actor, option, a.To)
	return way.Points()
}

// nearestIn brings a point into a zone, since some zones are strips too thin to hit.
func nearestIn(z *rules.Zone, p table.Point) table.Point {
	const rounding = 4
	if c := z.Circle; c.Radius != 0 && !c.At.Within(p, c.Radius) {
		p = c.At.Toward(p, c.Radius-rounding)
	}
	if p = z.Area.Clamp(p); z.Hole.Encloses(p) {
		p = z.Hole.Rim(p)
	}
	return p
}
