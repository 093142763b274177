package tabletop

import (
	"cmp"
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

func (g *game) ask(v *rules.View) *ask {
	a := &ask{Decision: g.decided, Prompt: cmp.Or(v.Vocabulary.Asking(v.Decision.Question).Prompt, "Pick an option."), Hints: g.advises()}
	for _, o := range v.Decision.Options {
		a.Labels = append(a.Labels, label(v, o))
	}
	return a
}

func label(v *rules.View, o rules.Option) string {
	question := v.Decision.Question
	switch {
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
