package training

import (
	"context"
	"math"
	"time"

	"github.com/skirmish/skirmish/training/internal/ppo"
)

const (
	stageCloning = "cloning"
	stagePPO     = "ppo"
	stageScoring = "scoring"

	// handOver is the part of cloning over which the teacher gives up its moves to the policy.
	handOver = 0.3
	// grace is the part of its time that a run may lose before the clock hurries it. Without it, a slow first
	// second would make a run unrepeatable.
	grace = 0.2
	// leastIterations shrinks the batches of a very short run, so that it still has a schedule.
	leastIterations = 20
	// typicalGame sizes the first batch, before any game has shown how many decisions it gives.
	typicalGame = 100
)

// A plan is the settings of one iteration, which follow from how much of the run is done.
type plan struct {
	stage  string
	games  int
	update ppo.Update
	// guidance is the share of the policy's moves that the teacher makes for it.
	guidance float64
	// keep is the share of the samples that are learnt from.
	keep float64
}

func (t *trainer) plan() plan {
	p := plan{stage: stagePPO, games: t.gamesInBatch(), keep: 1}
	p.update = ppo.Update{Epochs: t.Epochs, MaxGradNorm: t.MaxGradNorm, Muon: t.Optimiser == "muon"}
	p.update.Value, p.update.Z, p.update.Clip = float32(t.Value), float32(t.ZLoss), float32(t.Clip)

	// DAgger (Ross, Gordon and Bagnell, 2011): the policy learns the teacher's answer to its own mistakes.
	if t.Done < t.Clone.Share && !t.Cloned {
		done := t.Done / t.Clone.Share
		p.stage, p.guidance = stageCloning, max(0, 1-done/handOver)
		p.update.Clone, p.update.LearningRate = 1, t.Clone.LearningRate*(1-0.9*done)
		return p
	}

	left := min(1, (1-t.Done)/(1-t.Clone.Share))
	p.keep, p.update.Policy, p.update.LearningRate = t.Keep, 1, t.LearningRate*left
	p.update.Entropy = float32(t.Entropy * (1 - t.EntropyDecay*(1-left)))
	p.update.Clone = float32(t.Clone.Weight * left)
	return p
}

// gauge plays a game for each seat before the first batch, which would take many times too long if the games were
// far longer than is typical. So few say too little to be believed otherwise.
func (t *trainer) gauge(ctx context.Context) error {
	if t.StepsPerGame > 0 {
		return nil
	}
	p := t.plan()
	p.games = len(t.spec.Seats)
	games, err := t.collect(ctx, p)
	if perGame := float64(decisions(games)) / float64(p.games); err == nil && perGame > slack*typicalGame {
		t.StepsPerGame = perGame
	}
	return err
}

// gamesInBatch gives the policy each seat equally often.
func (t *trainer) gamesInBatch() int {
	want, perGame, seats := t.Batch, t.StepsPerGame, len(t.spec.Seats)
	if t.Steps > 0 {
		want = min(want, 1+t.Steps/leastIterations)
	}
	if perGame == 0 {
		perGame = typicalGame
	}
	return seats * int(math.Ceil(float64(want)/max(perGame, 1)/float64(seats)))
}

// advance counts an iteration. A selection falls due at the end of cloning, and at even intervals after it.
func (t *trainer) advance(games []*game, steps int) {
	t.Iterations++
	t.Games += len(games)
	t.Taken += steps
	t.StepsPerGame = float64(decisions(games)) / float64(len(games))

	before := t.Done
	t.Done = max(before, t.measureDone())
	t.Cloned = t.Cloned || t.Done >= t.Clone.Share
	for i := range t.Selections + 1 {
		mark := 1 - (1-t.Clone.Share)*float64(i)/float64(t.Selections)
		t.SelectionDue = t.SelectionDue || before < mark && mark <= t.Done && mark > 0
	}
}

// measureDone goes by steps. If those fall behind the clock it goes by the clock, so that a slow machine passes
// through the whole schedule in fewer steps, and is not cut off in the middle of it.
func (t *trainer) measureDone() float64 {
	var bySteps, byClock float64
	if t.Time > 0 {
		closing := t.SecondsPerGame * float64(t.SelectionGames+len(t.finalOpponents())*t.FinalGames)
		byClock = time.Since(t.started).Seconds() / max(t.Time.Seconds()-closing, t.Time.Seconds()/2)
	}
	if t.Steps > 0 {
		bySteps, byClock = min(1, float64(t.Taken)/float64(t.Steps)), (byClock-grace)/(1-grace)
	}
	if byClock = min(1, byClock); byClock > bySteps {
		t.Hurried = true
	}
	return max(bySteps, byClock)
}
