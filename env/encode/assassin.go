package encode

import (
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/assassin"
	"github.com/skirmish/skirmish/rules/table"
)

const (
	sentrySlots = 4
	// tentSlots has the General's tent first, and then the nearest troop tents.
	tentSlots = 4
	// Sentries are posted on rings round the General's tent.
	postRings, postHeadings = 3, 8
)

type assassinEncoder struct {
	warband
	night, principals, sentries, tents, ways, charges rows
	raid, post, edge, nearestEdge                     int
}

// Assassin returns the encoder of assassin-v1.
func Assassin() Encoder {
	e := new(assassinEncoder)
	e.declare()
	e.raid, e.post = e.action("raid", tentSlots), e.action("post", postRings*postHeadings)
	e.edge, e.nearestEdge = e.action("edge", headings), e.action("nearest_edge", 1)
	e.night = e.field("night", 0, "attacker", "alarm", "turns_since_alarm", "sleepers", "trainees_waiting", "exposure_here", "knife")
	e.principals = e.field("principals", 2, "located", "x", "y", "distance", "asleep", "down", "slain", "gone", "wounds",
		"dazed", "hiding", "engaged", "fighting_me")
	e.sentries = e.field("sentries", sentrySlots, "present", "x", "y", "gap", "facing_cos", "facing_sin")
	e.tents = e.field("tents", tentSlots, "sleepers", "legal", "x", "y")
	e.ways = e.field("ways", headings, "exposure_walking", "exposure_running", "goal_distance", "foe_gap", "sees_goal")
	e.charges = e.field("charges", targetSlots, "arrives")
	return e
}

// camp is an assassin view sorted into slots.
type camp struct {
	scene
	assassin, general *rules.Model
	alarm             *rules.Marker
	tents             rank
	sleepers          [table.MaxPieces]int8
}

func (e *assassinEncoder) Encode(v *rules.View, obs []int8, menu []rules.Action) {
	var c camp
	c.survey(v)
	e.offer(&c.scene, menu)
	if v.Decision.Seat == v.Seat {
		e.offerOwn(&c, menu)
	}
	if obs != nil {
		e.observe(&c.scene, obs)
		e.observeNight(&c, obs)
		e.observeWays(&c, obs, menu)
		e.observeCharges(&c, obs)
	}
}

func (c *camp) survey(v *rules.View) {
	c.assassin, c.general = assassin.Principals(v)
	c.alarm = v.Marker(rules.Alarm)
	origin := standpoint(v)
	if m := v.Actor(); m != nil && m.Status == rules.Reserve {
		origin = v.Table.Bounds().Centre()
	}
	key := c.assassin.ID
	if v.Seat == assassin.Attacker {
		key = c.general.ID
	}
	c.stand(v, origin)
	c.look(c.objective(v, origin), key)
	if c.alarm != nil {
		return
	}
	for i := range c.statuses[rules.Asleep].all() {
		m := &v.Models[i]
		if c.sleepers[m.Link]++; c.sleepers[m.Link] > 1 {
			continue
		}
		distance := int64(0)
		if m != c.general {
			distance = 1 + int64(origin.To(m.At))
		}
		c.tents.offer(tentSlots, distance, int(m.Link))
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
	d := &c.v.Decision
	for _, o := range d.Options {
		if o.Kind != rules.Raid {
			continue
		}
		for slot := range c.tents.n {
			if c.tents.index(slot) == int(o.Target) {
				menu[e.raid+slot] = rules.Action{Kind: rules.Raid, Target: o.Target}
			}
		}
	}
	if !c.offers(rules.Place) {
		return
	}
	area, first := d.Zone.Area, e.post
	if d.Seat == assassin.Defender {
		size := area.Size()
		// By the General's tent, round the camp, and out towards the forest.
		half := min(size.X, size.Y) / 2
		for ring, radius := range [postRings]table.Dist{3 * table.Inch, half * 9 / 20, half * 3 / 4} {
			for h := range postHeadings {
				menu[e.post+ring*postHeadings+h] = going(rules.Place, area.Clamp(c.toward(h*headings/postHeadings, radius)))
			}
		}
	} else {
		for h := range headings {
			far := c.toward(h, table.MaxSide)
			_, leave := area.Clip(c.origin, far)
			menu[e.edge+h] = going(rules.Place, area.Rim(c.origin.Toward(far, leave)))
		}
		first = e.nearestEdge
		menu[first] = going(rules.Place, area.Rim(c.goal))
	}
	if menu[0].Kind == rules.Place {
		menu[0] = menu[first]
	}
}

func (e *assassinEncoder) observeNight(c *camp, obs []int8) {
	v := c.v
	var sentries rank
	watch := c.sentries.without(only(v.Decision.Actor))
	for i := range watch.all() {
		sentries.offer(sentrySlots, int64(c.origin.To(v.Models[i].At)), i)
	}
	sleepers := c.statuses[rules.Asleep].without(watch).len()
	waiting := c.statuses[rules.Reserve].and(c.of(assassin.Attacker)).without(only(c.assassin.ID)).len()
	since, exposed := 0, 0
	if c.alarm != nil {
		since = v.Turn - int(c.alarm.Turn)
	} else if c.assassin.OnTable() {
		exposed = assassin.Exposure(v, c.assassin.Base(), c.assassin.Has(rules.Hiding))
	}
	e.night.put(obs, 0, flag(v.Seat == assassin.Attacker), flag(c.alarm != nil), clip(16*since), clip(6*sleepers), clip(16*waiting),
		exposure(exposed), flag(c.assassin.Is(rules.KnifeInTheDark)))

	rows := slots[principalRow](e.principals, obs, 2)
	c.describe(&rows[0], c.assassin)
	c.describe(&rows[1], c.general)
	for slot := range sentries.n {
		m := &v.Models[sentries.index(slot)]
		at := c.see(m.At)
		cos, sin := c.direction(m.Facing)
		e.sentries.put(obs, slot, full, quarters(at.X), quarters(at.Y), quarters(c.gap(m)), cos, sin)
	}
}

type principalRow struct{ located, x, y, distance, asleep, down, slain, gone, wounds, dazed, hiding, engaged, fightingMe int8 }

func (c *camp) describe(row *principalRow, m *rules.Model) {
	if located(m) {
		at := c.see(m.At)
		row.located = full
		row.x = quarters(at.X)
		row.y = quarters(at.Y)
		row.distance = quarters(at.Len())
	}
	row.asleep = flag(m.Status == rules.Asleep)
	row.down = downed(m)
	row.slain = flag(m.Status == rules.OutOfAction)
	row.gone = flag(m.Status == rules.Escaped || m.Status == rules.Fled)
	row.wounds = stat(m.Wounds)
	row.dazed = flag(m.Has(rules.Dazed))
	row.hiding = flag(m.Has(rules.Hiding))
	row.engaged = flag(m.Has(rules.Engaged))
	row.fightingMe = flag(c.self != nil && c.self.Has(rules.Engaged) && c.self.Opposes(m) && c.self.Touches(m))
}

type wayRow struct{ walking, running, goalDistance, foeGap, seesGoal int8 }

// observeWays describes the tents, and where each heading would lead if nothing were in the way: the Assassin's
// moves before the alarm, the General's after it, and any placement on an edge.
func (e *assassinEncoder) observeWays(c *camp, obs []int8, menu []rules.Action) {
	v := c.v
	for slot := range c.tents.n {
		tent := c.tents.index(slot)
		at := c.see(v.Table.Pieces()[tent].Centre())
		e.tents.put(obs, slot, clip(32*int(c.sleepers[tent])), flag(menu[e.raid+slot].Kind != 0), quarters(at.X), quarters(at.Y))
	}
	first := e.walk
	if menu[e.edge].Kind != 0 {
		first = e.edge
	} else if menu[e.walk].Kind == 0 || c.self != c.assassin && c.self != c.general {
		return
	}
	area := v.Table.Bounds().Grow(-c.self.Radius)
	var ends [headings]table.Point
	for h := range ends {
		ends[h] = area.Clamp(menu[first+h].To)
	}
	// A trainee may charge as he comes on, if he can see his man.
	var sees [headings]bool
	if v.Decision.Question == rules.AskEnter {
		v.Table.SeesEach(c.goal, ends[:], sees[:])
	}
	var room [approachSlots]table.Point
	foes := room[:min(c.targets.n, approachSlots)]
	for slot := range foes {
		foes[slot] = c.target(slot).At
	}
	rows := slots[wayRow](e.ways, obs, headings)
	for h, end := range &ends {
		there, row := table.Base{At: end, Radius: c.self.Radius}, &rows[h]
		if c.alarm == nil {
			hides := c.offers(rules.Hide) && v.Table.Beside(there, rules.HidingGap, table.Cover)
			row.walking = exposure(assassin.Exposure(v, there, hides))
			if run := menu[e.run+h]; run.Kind != 0 {
				row.running = exposure(assassin.Exposure(v, table.Base{At: area.Clamp(run.To), Radius: there.Radius}, false))
			}
		}
		row.seesGoal = flag(sees[h])
	}
	for h, end := range &ends {
		rows[h].goalDistance = quarters(end.To(c.goal))
		rows[h].foeGap = quarters(gapToNearest(table.Base{At: end, Radius: c.self.Radius}, foes))
	}
}

// gapToNearest takes one root for them all, since every warrior's base is of one size.
func gapToNearest(b table.Base, others []table.Point) table.Dist {
	if len(others) == 0 {
		return table.Far
	}
	nearest := int64(0)
	for i, at := range others {
		step := at.Sub(b.At)
		nearest = max(nearest, keyOf(step.Dot(step), i))
	}
	return b.At.To(others[indexOf(nearest)]) - 2*b.Radius
}

func (e *assassinEncoder) observeCharges(c *camp, obs []int8) {
	if c.v.Decision.Question != rules.AskCharge || c.self == nil {
		return
	}
	for slot := range c.legal {
		e.charges.put(obs, slot, flag(c.v.CanCharge(c.self, c.target(slot))))
	}
}

// exposure gives a chance of being spotted, with 127 for a half.
func exposure(n int) int8 { return fraction(n, assassin.Sure/2) }
