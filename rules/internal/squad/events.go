package squad

import "github.com/skirmish/skirmish/rules"

// The squad game's own dice.
const (
	DifficultTerrain rules.Test = "difficult_terrain"
	FleetMove        rules.Test = "fleet"
	PartialHit       rules.Test = "partial_hit"
	Penetration      rules.Test = "penetration"
	GlancingDamage   rules.Test = "glancing_damage"
	PenetratingHit   rules.Test = "penetrating_damage"
	Explosion        rules.Test = "explosion"
	ExplosionWound   rules.Test = "explosion_wound"
	WoundOnFour      rules.Test = "wound_on_four"
	Pursuit          rules.Test = "advance"
	Reserve          rules.Test = "reserve"
	GameLength       rules.Test = "game_length"
)

// The squad game's own events. Those about a whole unit name its lead model.
const (
	ClosesRanks   rules.EventType = "close_ranks"
	Shoots        rules.EventType = "shoot"
	PlacesBlast   rules.EventType = "blast"
	LaysTemplate  rules.EventType = "template"
	Overheats     rules.EventType = "overheat"
	Damaged       rules.EventType = "vehicle_damage"
	Charges       rules.EventType = "charge"
	FallsShort    rules.EventType = "failed_charge"
	PilesIn       rules.EventType = "pile_in"
	WinsCombat    rules.EventType = "combat_won"
	DrawsCombat   rules.EventType = "combat_drawn"
	FallsBack     rules.EventType = "fall_back"
	Regroups      rules.EventType = "regroup"
	Trapped       rules.EventType = "trapped"
	Consolidates  rules.EventType = "consolidate"
	CutsDown      rules.EventType = "cut_down"
	DeepStrikes   rules.EventType = "deep_strike"
	LostOnLanding rules.EventType = "lost_on_landing"
	LeftOut       rules.EventType = "left_out"
	NeverArrived  rules.EventType = "never_arrived"
)
