package tabletop

import (
	"strings"

	"github.com/skirmish/skirmish/env/render"
	"github.com/skirmish/skirmish/rules"
)

// ask puts the person's decision in words.
type ask struct {
	Decision int    `json:"decision"`
	Prompt   string `json:"prompt"`
	// Labels has one for each of the view's options.
	Labels []string `json:"labels"`
	Hints  bool     `json:"hints"`
}

var prompts = map[rules.Question]string{
	rules.AskDeploy:      "Pick a place to deploy.",
	rules.AskCharge:      "Declare a charge?",
	rules.AskMove:        "Pick where to move.",
	rules.AskShoot:       "Pick a target to shoot at.",
	rules.AskFight:       "Pick an enemy to strike.",
	rules.AskIntercept:   "This enemy is charging. Step into the way?",
	rules.AskRout:        "Your warband has taken heavy losses. Quit the field?",
	rules.AskPatrol:      "The roll lets you move this sentry.",
	rules.AskEnter:       "The alarm is up. Come on at any edge?",
	rules.AskSentry:      "Pick a troop to stand watch.",
	rules.AskAssassins:   "Pick up to three assassins.",
	rules.AskTarget:      "Name the target, in secret.",
	rules.AskDeployOrder: "You won the roll-off. Deploy first?",
	rules.AskCorner:      "Pick a corner to deploy in.",
	rules.AskHostage:     "Put this hostage down.",
	rules.AskInfiltrate:  `Infiltrate. The unit takes the nearest place over 18" from enemies and hostages.`,
	rules.AskTurnOrder:   "You won the roll-off. Take the first turn?",
	rules.AskDeepStrike:  "Pick where to land. The unit may scatter.",
	rules.AskSacrifice:   "This hostage is caught in the fire. Give up a model instead?",
	rules.AskPursue:      "The combat is won. Consolidate, or give chase?",
	rules.AskChit:        "Pick, in secret, the chit that hides this assassin.",
}

func (g *game) ask(v *rules.View) *ask {
	a := &ask{Decision: g.decided, Prompt: prompts[v.Decision.Question], Hints: g.advises()}
	for _, o := range v.Decision.Options {
		a.Labels = append(a.Labels, label(v, o))
	}
	return a
}

func label(v *rules.View, o rules.Option) string {
	question := v.Decision.Question
	_, places := v.Decision.Find(rules.Place)
	switch {
	case o.Kind == rules.Hold && places:
		return "stay in reserve"
	case o.Kind == rules.Place:
		return "place"
	case o.Kind == rules.Run && question == rules.AskShoot:
		return `fleet D6"`
	case o.Kind.HasDestination():
		return o.Kind.String() + " " + o.Reach.String()
	}
	words := render.Describe(v, rules.Action{Kind: o.Kind, Target: o.Target})
	if o.Kind == rules.Choose { // the prompt has the verb
		return strings.TrimPrefix(words, "choose ")
	}
	return words
}
