package rules

import (
	"fmt"
	"strconv"

	"github.com/skirmish/skirmish/rules/table"
)

// Briefing tells a player what a game is about and how it stands, in whole sentences.
//
// It is also asked of each moment of a recorded game, whose view is made from events: that has no decision and no weapons,
// and its Score may be behind. So count the score's parts from the models where you can.
type Briefing struct {
	// Goals has one for each seat, or one that all share. Returns says what each ending pays.
	Goals   []string
	Returns string
	// Rules is what the scenario adds to its base game, and End what ends it besides the turn limit.
	Rules, End string
	// Situation is what matters now that the score does not show, such as whether a leader lives.
	Situation string
	// Score, if not empty, adds up to the view's.
	Score []ScorePart
	// Claims are the parts of the table that can be held.
	Claims []Claim
}

// Claim is a part of the table that is worth holding, with a name such as "the bridge".
type Claim struct {
	Name string
	Area table.Box
	// Seats are those that lay claim to it. One alone holds it.
	Seats Seats
}

// NameOf returns a model's name, with its ID if another has the same.
func NameOf(models []Model, id ID) string {
	name := models[id].Name
	for i := range models {
		if i != int(id) && models[i].Name == name {
			return name + " #" + strconv.Itoa(int(id))
		}
	}
	return name
}

// Name is [NameOf] for one of the view's models.
func (v *View) Name(m *Model) string { return NameOf(v.Models, m.ID) }

// QuarterNames has the name of each [Quarter].
var QuarterNames = [...]string{"south-west", "south-east", "north-west", "north-east"}

// ScorePart is each seat's points for one thing.
type ScorePart struct {
	Name   string
	Points [MaxSeats]int16
}

// Preview is what an action would lead to, as far as a view tells. A unit goes by its Lead.
type Preview struct {
	// Path is a move's way, or a placement's spot. A unit's is that of its middle. It is empty if nobody stirs.
	Path []table.Point
	Odds Odds
	// Fails says why a legal order cannot do what it says whatever the dice, in a clause such as "there is no cover there".
	Fails string
	// Estimated is set if the odds come from trial games, or if the path is only the best to hope for.
	Estimated bool
	// Hidden and InCover are how the actor ends a move.
	Hidden, InCover bool
	// Interceptors may step into a charge.
	Interceptors []ID
	// If nothing else changed, Chargers could charge the actor where it ends, Watchers would have a line of sight to it,
	// and it could shoot at Targets in this turn.
	Chargers, Watchers, Targets []ID
	// Notes are further facts, each a clause such as "hits on 4+".
	Notes []string
}

// Notef adds a note, as fmt.Sprintf words it.
func (p *Preview) Notef(format string, args ...any) {
	p.Notes = append(p.Notes, fmt.Sprintf(format, args...))
}

// End returns where the path ends, if there is one.
func (p *Preview) End() (at table.Point, ok bool) {
	if len(p.Path) == 0 {
		return at, false
	}
	return p.Path[len(p.Path)-1], true
}

// Length measures the path.
func (p *Preview) Length() (length table.Dist) {
	for i := 1; i < len(p.Path); i++ {
		length += p.Path[i-1].To(p.Path[i])
	}
	return length
}

// Odds holds those that apply to an action.
type Odds struct {
	// Arrives is the chance to get to the target, unless intercepted. Casts is that of passing a casting roll.
	Arrives *float64 `json:"arrives,omitempty"`
	Casts   *float64 `json:"casts,omitempty"`
	// In the warband game, Dealt is what befalls the target of a shot, or of a round of melee once it is joined. Taken is
	// the same for the enemy's blows, if he gets to strike. A spell's are sums over foes and over friends, and count Casts.
	Dealt *Harm `json:"dealt,omitempty"`
	Taken *Harm `json:"taken,omitempty"`
	// In the squad game, these are the wounds that each side may expect to lose, with Arrives counted. A vehicle is one.
	WoundsDealt *float64 `json:"wounds_dealt,omitempty"`
	WoundsTaken *float64 `json:"wounds_taken,omitempty"`
}

// Harm is the chance that a warrior is left each way. Hindered is netted, cursed, lured or put to flight, whatever else.
type Harm struct {
	Wounded     float64 `json:"wounded"`
	KnockedDown float64 `json:"knocked_down"`
	Stunned     float64 `json:"stunned"`
	OutOfAction float64 `json:"out_of_action"`
	Hindered    float64 `json:"hindered"`
}
