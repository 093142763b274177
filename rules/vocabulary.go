package rules

import (
	"cmp"
	"fmt"

	"github.com/skirmish/skirmish/rules/table"
)

// Vocabulary says how to word and draw what a scenario adds to its base game. Every part is optional: without it a
// thing goes by its name, and a marker is drawn as a Pennant. A nil Vocabulary is an empty one.
type Vocabulary struct {
	// Title is the scenario's name as a heading.
	Title  string
	Ground Ground
	// Quarters draws the borders of the table's quarters.
	Quarters  bool
	Questions map[Question]Asking
	// Conditions describes the scenario's own, from OwnCondition up.
	Conditions []ConditionWords
	Markers    map[MarkerKind]Look
	// Figures draws the models that have a tag.
	Figures map[string]Figure
	// Neutrals is what to call the models that are nobody's, such as "the wolves", if they have a turn of their own.
	Neutrals string
	Tests    map[Test]TestWords
	// Alerts are the events that a frontend should stress.
	Alerts []EventType
	// Legend says in a sentence what something means, by a marker's kind, a condition's name or a figure's tag.
	Legend map[string]string
}

// Ground is the look of the table.
type Ground string

// The grounds. The default is City.
const (
	City Ground = "city"
	// Camp is a clearing at night.
	Camp  Ground = "camp"
	Field Ground = "field"
)

// Asking words a question.
type Asking struct {
	Prompt string
	// Decline is what Hold means here, such as "hold fire".
	Decline string
	// Secret is set if other seats must guess the answer, so that a learner keeps its own mixed.
	Secret bool
}

// TestWords tell a roll. Each follows the name of the model that rolls, as "spots {target}" does, unless it begins with
// "the". The dice are added in brackets, unless it holds {dice}.
type TestWords struct {
	// Passed and Failed tell a test, and Rolled a roll that needs no number.
	Passed, Failed, Rolled string
}

// ConditionWords describes a condition.
type ConditionWords struct {
	Name string
	// Gained and Lost follow the model's name, as "hides" does. Either may be empty, to say nothing.
	Gained, Lost string
	Look
}

// Look is how a marker, or a model's condition, is shown.
type Look struct {
	Shape Shape
	Size  table.Dist
	// Words are said when a marker is laid, and after an Arrow's comes its compass point. A condition's follow the
	// model's name in a legend.
	Words string
	// Learnt is what a seat knows by having such a marker in its view. It may hold {model} and {bearing}.
	Learnt string
}

// Shape is something that can be drawn. It takes the colour of its model's side, if it has a model.
type Shape string

// The shapes of markers.
const (
	Pennant Shape = "pennant"
	// Circle and Square are zones that reach Size from the marker.
	Circle Shape = "circle"
	Square Shape = "square"
	// Edge runs along the side of the table that the marker lies on.
	Edge  Shape = "edge"
	Burst Shape = "burst"
	// Arrow points at the marker from the way that it faces.
	Arrow   Shape = "arrow"
	Undrawn Shape = "undrawn"
)

// The shapes of conditions.
const (
	// Arc lights the quarter circle that the model faces, as far as Size.
	Arc       Shape = "arc"
	Crosshair Shape = "crosshair"
	Halo      Shape = "halo"
)

// Figure is the look of a model that is no warrior. One that stands on the table is tethered to its Holder.
type Figure string

// The figures.
const (
	Vermin    Figure = "vermin"
	Bystander Figure = "bystander"
)

var baseQuestions = map[Question]Asking{
	AskDeploy:     {Prompt: "Pick a place to deploy.", Decline: "stay in reserve"},
	AskCharge:     {Prompt: "Declare a charge?", Decline: "do not charge"},
	AskMove:       {Prompt: "Pick where to move."},
	AskShoot:      {Prompt: "Pick a target to shoot at.", Decline: "hold fire"},
	AskFight:      {Prompt: "Pick an enemy to strike."},
	AskIntercept:  {Prompt: "This enemy is charging. Step into the way?", Decline: "do not intercept"},
	AskRout:       {Prompt: "Your warband has taken heavy losses. Quit the field?", Decline: "fight on"},
	AskInfiltrate: {Prompt: `Infiltrate. The unit takes the nearest place over 18" from enemies and neutral models.`, Decline: "stay in reserve"},
	AskCast:       {Prompt: "Cast a spell?", Decline: "do not cast"},
	AskAim:        {Prompt: "Pick whom to cast it on."},
	AskDeepStrike: {Prompt: "Pick where to land. The unit may scatter."},
	AskPursue:     {Prompt: "The combat is won. Consolidate, or give chase?"},
}

var noVocabulary Vocabulary

// OrEmpty returns v, or an empty vocabulary if v is nil.
func (v *Vocabulary) OrEmpty() *Vocabulary { return cmp.Or(v, &noVocabulary) }

// Asking words a question of the scenario's or of a base game's.
func (v *Vocabulary) Asking(q Question) Asking {
	return cmp.Or(v.OrEmpty().Questions[q], baseQuestions[q])
}

// Look returns how a kind of marker is shown.
func (v *Vocabulary) Look(kind MarkerKind) Look {
	look := v.OrEmpty().Markers[kind]
	look.Shape = cmp.Or(look.Shape, Pennant)
	return look
}

// Figure returns a card's figure, which is empty for a warrior.
func (v *Vocabulary) Figure(c *Card) Figure {
	for _, tag := range c.Tags {
		if figure, ok := v.OrEmpty().Figures[tag]; ok {
			return figure
		}
	}
	return ""
}

// Own describes those of some conditions that are the scenario's own.
func (v *Vocabulary) Own(c Condition) (own []ConditionWords) {
	for bit := range MaxOwnConditions {
		switch described := v.OrEmpty().Conditions; {
		case c&(OwnCondition<<bit) == 0:
		case bit < len(described):
			own = append(own, described[bit])
		default:
			own = append(own, ConditionWords{Name: fmt.Sprint("own_", bit)})
		}
	}
	return own
}

// ConditionNames lists some conditions, the scenario's own last.
func (v *Vocabulary) ConditionNames(c Condition) []string {
	names := namesOf(uint64(c>>MaxOwnConditions), conditionNames)
	for _, own := range v.Own(c) {
		names = append(names, own.Name)
	}
	return names
}
