package search

import "github.com/skirmish/skirmish/rules"

// A style holds the settings that suit a kind of guide and decision. They were tuned on the shipped scenarios.
type style struct {
	// horizon is how many decisions a simulation looks ahead, and lambda how much of its weight each passes to the next.
	horizon int
	lambda  float32
	// reach is how many logits of prior an action may be behind the best, and still be tried.
	reach float32
	// trust is the return that one logit of prior is worth, and caution how many standard errors it is worth besides.
	trust, caution float64
	// wider is how many candidates to add to the usual number.
	wider int
}

var (
	// study is for most of a policy's decisions. Even an action that it seldom takes is on average little worse than
	// its first choice, so weak evidence is worth acting on.
	study = style{horizon: 24, lambda: 0.94, reach: 24, trust: 0.0005, caution: 0.1}
	// glance is for where a policy puts a single warrior. Those are most of a game's decisions, and what one of them
	// changes either shows at once or is lost among the dice.
	glance = style{horizon: 8, lambda: 0.8, reach: 7, trust: 0.0005, caution: 0.2}

	// squadTrial is for a script in the squad game, where the score moves with every unit. A script has no second
	// choices, and most other actions are worse than its own.
	squadTrial = style{horizon: 24, lambda: 0.97, reach: 1, trust: 0.01, caution: 1, wider: 1}
	// warbandTrial looks further, since wounds say little about who will win a warband game.
	warbandTrial = style{horizon: 64, lambda: 0.995, reach: 1, trust: 0.01, caution: 0.7}
	// noSearch tries nothing. The potential would have a warrior shrink from every fight that his script makes for.
	noSearch = style{}
)

func movesOneWarrior(v *rules.View) bool {
	q := v.Decision.Question
	return len(v.Units) == 0 && (q == rules.AskMove || q == rules.AskDeploy)
}
