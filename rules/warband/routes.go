package warband

import (
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/scan"
	"github.com/skirmish/skirmish/rules/table"
)

// Obstacles is room for the bases that stand in a warrior's way, which are all the size of his own. Declare one on the stack.
type Obstacles [rules.MaxModels]table.Base

// Mover returns m as the table moves it: enemies bar its way, and it may cross other bases but not end on them. It
// may come into contact with target, which is nil unless it charges.
func (o *Obstacles) Mover(models []rules.Model, m *rules.Model, reach table.Dist, target *rules.Model) table.Mover {
	bars, crowd := 0, len(o)
	for i := range scan.OnTable().Near(models, m.At, reach+table.Inch+2*m.Radius).All() {
		other := &models[i]
		if other.At == m.At { // m may be a copy, or stand in for a token
			continue
		}
		base := other.Base()
		if !m.Opposes(other) {
			crowd--
			o[crowd] = base
			continue
		}
		if other != target {
			base.Radius += rules.Clearance
		}
		o[bars] = base
		bars++
	}
	return table.Mover{Base: m.Base(), Reach: reach, Bars: o[:bars], Crowd: o[crowd:]}
}

// Lifted returns a mover that o gave, now able to cross everything, though it must still have room to land.
func (o *Obstacles) Lifted(m table.Mover) table.Mover {
	crowd := o[len(o)-len(m.Crowd)-len(m.Bars):]
	copy(crowd, m.Bars)
	m.Bars, m.Crowd, m.Ignores = nil, crowd, table.BlocksMove|table.Difficult
	return m
}

// MoveRoute returns the way that a warrior goes when he takes up an option to move towards a goal.
func MoveRoute(t *table.Table, models []rules.Model, m *rules.Model, o rules.Option, goal table.Point) table.Route {
	var room Obstacles
	mover := room.Mover(models, m, o.Reach, nil)
	if o.Gait == rules.Flying {
		mover = room.Lifted(mover)
	} else if o.Gait != rules.Walking {
		mover.Bars = nil
	}
	if o.Gait == rules.Driven && goal != m.At {
		return t.Dash(&mover, m.At.Toward(goal, o.Reach))
	}
	return t.Walk(&mover, goal)
}

// ChargeRoute returns a warrior's way into contact with a target, round terrain and his enemies among models. It
// means nothing unless it has Arrived.
func ChargeRoute(t *table.Table, models []rules.Model, m, target *rules.Model) table.Route {
	var room Obstacles
	mover := room.charger(models, m, target)
	return t.Arrive(&mover, target.Base())
}

// CanCharge reports whether a warrior's charge would reach a target, if nothing stands in the way that is not in view.
func CanCharge(v *rules.View, m, target *rules.Model) bool {
	if d := &v.Decision; v.Phase == rules.Shooting && d.Question == rules.AskCharge && d.Actor == m.ID {
		_, err := d.Allows(rules.Action{Kind: rules.Charge, Target: target.ID}) // a spell offers only the charges that arrive
		return err == nil
	}
	var room Obstacles
	mover := room.charger(v.Models, m, target)
	return v.Table.CanArrive(&mover, target.Base())
}

func (o *Obstacles) charger(models []rules.Model, m, target *rules.Model) table.Mover {
	// The slack keeps a target at exactly charge range within it, whatever the rounding.
	return o.Mover(models, m, m.ChargeReach()+table.Touch/2, target)
}
