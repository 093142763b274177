package squad

import "github.com/skirmish/skirmish/rules"

// The squad game's own dice.
const (
	difficultTerrain rules.Test = "difficult_terrain"
	fleetMove        rules.Test = "fleet"
	partialHit       rules.Test = "partial_hit"
	penetrationTest  rules.Test = "penetration"
	glancingDamage   rules.Test = "glancing_damage"
	penetratingHit   rules.Test = "penetrating_damage"
	explosionTest    rules.Test = "explosion"
	explosionWound   rules.Test = "explosion_wound"
	woundOnFour      rules.Test = "wound_on_four"
	pursuit          rules.Test = "advance"
	reserveTest      rules.Test = "reserve"
	gameLength       rules.Test = "game_length"
)

// The squad game's own events. Those about a whole unit name its lead model.
const (
	closesRanks   rules.EventType = "close_ranks"
	shoots        rules.EventType = "shoot"
	placesBlast   rules.EventType = "blast"
	laysTemplate  rules.EventType = "template"
	overheats     rules.EventType = "overheat"
	damagedEvent  rules.EventType = "vehicle_damage"
	chargeEvent   rules.EventType = "charge"
	fallsShort    rules.EventType = "failed_charge"
	pilesIn       rules.EventType = "pile_in"
	winsCombat    rules.EventType = "combat_won"
	drawsCombat   rules.EventType = "combat_drawn"
	fallsBack     rules.EventType = "fall_back"
	regroups      rules.EventType = "regroup"
	trappedEvent  rules.EventType = "trapped"
	consolidates  rules.EventType = "consolidate"
	cutsDown      rules.EventType = "cut_down"
	deepStrikes   rules.EventType = "deep_strike"
	lostOnLanding rules.EventType = "lost_on_landing"
	leftOut       rules.EventType = "left_out"
	neverArrived  rules.EventType = "never_arrived"
)
