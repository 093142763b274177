package assassin

import (
	"math"

	"github.com/skirmish/skirmish/env/encode"
	"github.com/skirmish/skirmish/env/scenario/internal/flat"
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/assassin"
	"github.com/skirmish/skirmish/rules/scan"
	"github.com/skirmish/skirmish/rules/table"
	"github.com/skirmish/skirmish/rules/warband"
)

const (
	sentrySlots = 4
	// tentSlots has the General's tent first, and then the nearest troop tents.
	tentSlots = 4
	// Sentries are posted on rings round the General's tent.
	postRings, postHeadings = 3, 8
)

type assassinEncoder struct {
	flat.Warband
	raid, post, edge, nearestEdge int
}

// newEncoder returns the encoder of assassin-v1.
func newEncoder() encode.Encoder {
	e := new(assassinEncoder)
	e.Declare()
	e.raid, e.post = e.Action("raid", tentSlots), e.Action("post", postRings*postHeadings)
	e.edge, e.nearestEdge = e.Action("edge", flat.Headings), e.Action("nearest_edge", 1)
	e.Field("night", 0, "attacker", "alarm", "turns_since_alarm", "sleepers", "trainees_waiting", "exposure_here", "knife")
	e.Field("principals", 2, "located", "x", "y", "distance", "asleep", "down", "slain", "gone", "wounds",
		"dazed", "hiding", "engaged", "fighting_me")
	e.Field("sentries", sentrySlots, "present", "x", "y", "gap", "facing_cos", "facing_sin")
	e.Field("tents", tentSlots, "sleepers", "legal", "x", "y")
	e.Field("ways", flat.Headings, "exposure_walking", "exposure_running", "goal_distance", "foe_gap", "sees_goal")
	e.Field("charges", flat.TargetSlots, "arrives")
	flat.Check[observation](&e.Sheet)
	return e
}

type observation struct {
	flat.Observation
	night      nightRow
	principals [2]principalRow
	sentries   [sentrySlots][6]int8
	tents      [tentSlots][4]int8
	ways       [flat.Headings]wayRow
	charges    [flat.TargetSlots]int8
}

// camp is an assassin view sorted into slots.
type camp struct {
	flat.Scene
	assassin, general *rules.Model
	alarm             *rules.Marker
	tents             scan.Rank
	sleepers          [table.MaxPieces]int8
}

func (e *assassinEncoder) Encode(v *rules.View, obs []int8, menu []rules.Action) {
	var c camp
	c.survey(v)
	c.Offer(menu)
	if v.Decision.Seat == v.Seat {
		e.offerOwn(&c, menu)
	}
	if obs != nil {
		clear(obs)
		o := flat.As[observation](obs)
		e.Observe(&c.Scene, &o.Observation)
		c.observeNight(o)
		e.observeWays(&c, o, menu)
		c.observeCharges(o)
	}
}

func (c *camp) survey(v *rules.View) {
	c.assassin, c.general = assassin.Principals(v)
	c.alarm = v.Marker(assassin.Alarm)
	origin := flat.Standpoint(v)
	if m := v.Actor(); m != nil && m.Status == rules.Reserve {
		origin = v.Table.Bounds().Centre()
	}
	key := c.assassin.ID
	if v.Seat == assassin.Attacker {
		key = c.general.ID
	}
	c.Stand(v, origin)
	c.Look(c.objective(v, origin), key)
	if c.alarm != nil {
		return
	}
	for i := range c.Statuses[rules.Asleep].All() {
		m := &v.Models[i]
		if c.sleepers[m.Bed]++; c.sleepers[m.Bed] > 1 {
			continue
		}
		distance := int64(0)
		if m != c.general {
			distance = 1 + int64(origin.To(m.At))
		}
		c.tents.Offer(tentSlots, distance, int(m.Bed))
	}
}

// objective is the General for the attacker, and then the way out for the Assassin and the Assassin for his
// trainees. For the defender it is the Assassin when his place is known, and else the General.
func (c *camp) objective(v *rules.View, origin table.Point) table.Point {
	switch {
	case v.Seat == assassin.Defender && c.assassin.OnTable():
		return c.assassin.At
	case located(c.general):
		return c.general.At
	case c.general.Status == rules.Reserve:
		return v.Table.Bounds().Centre()
	case c.assassin.OnTable() && v.Actor() != c.assassin:
		return c.assassin.At
	}
	return v.Table.Bounds().Rim(origin)
}

func located(m *rules.Model) bool { return m.OnTable() || m.Status == rules.Asleep }

func (e *assassinEncoder) offerOwn(c *camp, menu []rules.Action) {
	d := &c.V.Decision
	for _, o := range d.Options {
		if o.Kind != assassin.Raid {
			continue
		}
		for slot := range c.tents.N {
			if c.tents.Index(slot) == int(o.Target) {
				menu[e.raid+slot] = rules.Action{Kind: assassin.Raid, Target: o.Target}
			}
		}
	}
	if !c.Offers(rules.Place) {
		return
	}
	area, first := d.Zone.Area, e.post
	if d.Seat == assassin.Defender {
		size := area.Size()
		// By the General's tent, round the camp, and out towards the forest.
		half := min(size.X, size.Y) / 2
		for ring, radius := range [postRings]table.Dist{3 * table.Inch, half * 9 / 20, half * 3 / 4} {
			for h := range postHeadings {
				menu[e.post+ring*postHeadings+h] = flat.Going(rules.Place, area.Clamp(c.Toward(h*flat.Headings/postHeadings, radius)))
			}
		}
	} else {
		for h := range flat.Headings {
			far := c.Toward(h, table.MaxSide)
			_, leave := area.Clip(c.Origin, far)
			menu[e.edge+h] = flat.Going(rules.Place, area.Rim(c.Origin.Toward(far, leave)))
		}
		first = e.nearestEdge
		menu[first] = flat.Going(rules.Place, area.Rim(c.Goal))
	}
	if menu[0].Kind == rules.Place {
		menu[0] = menu[first]
	}
}

type nightRow struct{ attacker, alarm, turnsSinceAlarm, sleepers, traineesWaiting, exposure, knife int8 }

func (c *camp) observeNight(o *observation) {
	v, row := c.V, &o.night
	var sentries scan.Rank
	watch := c.Marked.Without(scan.Only(v.Decision.Actor))
	for i := range watch.All() {
		sentries.Offer(sentrySlots, int64(c.Origin.To(v.Models[i].At)), i)
	}
	row.attacker = flat.Flag(v.Seat == assassin.Attacker)
	row.sleepers = flat.Clip(6 * c.Statuses[rules.Asleep].Without(watch).Len())
	row.traineesWaiting = flat.Clip(16 * c.Statuses[rules.Reserve].And(c.Of(assassin.Attacker)).Without(scan.Only(c.assassin.ID)).Len())
	row.knife = flat.Flag(c.assassin.Tagged(assassin.KnifeInTheDark))
	if c.alarm != nil {
		row.alarm, row.turnsSinceAlarm = flat.Full, flat.Clip(16*(v.Turn-int(c.alarm.Turn)))
	} else if c.assassin.OnTable() {
		row.exposure = exposure(assassin.Exposure(v, c.assassin.Base(), c.assassin.Has(rules.Hiding)))
	}
	c.describe(&o.principals[0], c.assassin)
	c.describe(&o.principals[1], c.general)
	for slot := range sentries.N {
		m := &v.Models[sentries.Index(slot)]
		at := c.See(m.At)
		cos, sin := c.Direction(m.Facing)
		o.sentries[slot] = [...]int8{flat.Full, flat.Quarters(at.X), flat.Quarters(at.Y), flat.Quarters(c.Gap(m)), cos, sin}
	}
}

type principalRow struct{ located, x, y, distance, asleep, down, slain, gone, wounds, dazed, hiding, engaged, fightingMe int8 }

func (c *camp) describe(row *principalRow, m *rules.Model) {
	if located(m) {
		at := c.See(m.At)
		row.located = flat.Full
		row.x = flat.Quarters(at.X)
		row.y = flat.Quarters(at.Y)
		row.distance = flat.Quarters(at.Len())
	}
	row.asleep = flat.Flag(m.Status == rules.Asleep)
	row.down = flat.Downed(m)
	row.slain = flat.Flag(m.Status == rules.OutOfAction)
	row.gone = flat.Flag(m.Status == rules.Escaped || m.Status == rules.Fled)
	row.wounds = flat.Stat(m.Wounds)
	row.dazed = flat.Flag(m.Has(rules.Dazed))
	row.hiding = flat.Flag(m.Has(rules.Hiding))
	row.engaged = flat.Flag(m.Has(rules.Engaged))
	row.fightingMe = flat.Flag(c.Self != nil && c.Self.Has(rules.Engaged) && c.Self.Opposes(m) && c.Self.Touches(m))
}

type wayRow struct{ walking, running, goalDistance, foeGap, seesGoal int8 }

// observeWays describes the tents, and where each heading would lead if nothing were in the way: the Assassin's
// moves before the alarm, the General's after it, and any placement on an edge.
func (e *assassinEncoder) observeWays(c *camp, o *observation, menu []rules.Action) {
	v := c.V
	for slot := range c.tents.N {
		tent := c.tents.Index(slot)
		at := c.See(v.Table.Pieces()[tent].Centre())
		o.tents[slot] = [...]int8{flat.Clip(32 * int(c.sleepers[tent])), flat.Flag(menu[e.raid+slot].Kind != 0), flat.Quarters(at.X), flat.Quarters(at.Y)}
	}
	first := flat.Walk
	if menu[e.edge].Kind != 0 {
		first = e.edge
	} else if menu[flat.Walk].Kind == 0 || c.Self != c.assassin && c.Self != c.general {
		return
	}
	area := v.Table.Bounds().Grow(-c.Self.Radius)
	var ends [flat.Headings]table.Point
	for h := range ends {
		ends[h] = area.Clamp(menu[first+h].To)
	}
	// A trainee may charge as he comes on, if he can see his man.
	for first := 0; first < len(ends) && v.Decision.Question == assassin.AskEnter; first += 8 {
		seen := scan.SeesEach(v.Table, c.Goal, (*[8]table.Point)(ends[first:]), 8)
		for h := range 8 {
			o.ways[first+h].seesGoal = flat.Flag(seen>>h&1 != 0)
		}
	}
	if c.alarm == nil {
		c.observeExposure(&o.ways, &ends, (*[flat.Headings]rules.Action)(menu[flat.Run:]))
	}
	// One root serves for all the foes, since every warrior's base is of one size.
	var nearest [flat.Headings]int64
	for h := range nearest {
		nearest[h] = int64(table.Far) * int64(table.Far)
	}
	for slot := range min(c.Targets.N, flat.ApproachSlots) {
		closeOn(c.Target(slot).At, &ends, &nearest)
	}
	for h, end := range &ends {
		o.ways[h].goalDistance = flat.Quarters(end.To(c.Goal))
		o.ways[h].foeGap = flat.Quarters(table.Dist(math.Sqrt(float64(nearest[h]))) - 2*c.Self.Radius) // exact, as in table.Point.Len
	}
}

// closeOn lowers the squared distance from each end to its nearest foe, if one at p is nearer.
func closeOn(p table.Point, ends *[flat.Headings]table.Point, nearest *[flat.Headings]int64) {
	for h, end := range ends {
		x, y := int64(end.X-p.X), int64(end.Y-p.Y)
		nearest[h] = min(nearest[h], x*x+y*y)
	}
}

func (c *camp) observeExposure(rows *[flat.Headings]wayRow, ends *[flat.Headings]table.Point, runs *[flat.Headings]rules.Action) {
	var watch assassin.Watch
	watch.Take(c.V)
	area, mayHide := c.V.Table.Bounds().Grow(-c.Self.Radius), c.Offers(rules.Hide)
	for h, end := range ends {
		there := table.Base{At: end, Radius: c.Self.Radius}
		if looks := watch.Looks(there); looks > 0 {
			rows[h].walking = exposure(watch.Exposure(looks, there, mayHide && c.V.Table.Beside(there, rules.HidingGap, table.Cover)))
		}
		if there.At = area.Clamp(runs[h].To); runs[h].Kind != 0 {
			rows[h].running = exposure(watch.Exposure(watch.Looks(there), there, false))
		}
	}
}

func (c *camp) observeCharges(o *observation) {
	if c.V.Decision.Question != rules.AskCharge || c.Self == nil {
		return
	}
	for slot := range c.Legal {
		o.charges[slot] = flat.Flag(warband.CanCharge(c.V, c.Self, c.Target(slot)))
	}
}

// exposure gives a chance of being spotted, with 127 for a half.
func exposure(n int) int8 { return flat.Fraction(n, assassin.Sure/2) }
