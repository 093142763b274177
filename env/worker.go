package env

import (
	"slices"

	"github.com/skirmish/skirmish/configs"
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/scan"
)

// maxFalseStarts bounds the search for an episode in which the caller has a decision.
const maxFalseStarts = 1000

// worker plays a chunk of a batch's games. Scratch space is kept here rather than with each game.
type worker struct {
	*Batch
	help      func()
	views     []rules.View
	spareMenu []rules.Action
	// waiting holds the games in which an opponent must decide, and group those that one is asked about together.
	waiting, group []*slot
	decisions      []*Decision
	choices        []int32
	moves          []rules.Action
	interpreter    Interpreter
	// rolling is set during a rollout, and row is then its step.
	rolling  bool
	row      int
	finals   []Final
	finalObs []int8
	scratch  rolloutScratch
}

// lend gives a game the use of one of the worker's views, until another game is lent the same.
func (w *worker) lend(g *slot, view int) {
	g.view = &w.views[view]
	g.known &^= viewPart
}

func (w *worker) reset(lo, hi int) error {
	for k := lo; k < hi; k++ {
		g := w.pick(w.call.only, k)
		if w.call.seeds != nil {
			g.firstSeed, g.episodes = w.call.seeds[k], 0
		}
		w.begin(g)
		if err := w.route(g); err != nil {
			return err
		}
	}
	return w.reply()
}

func (w *worker) advance(lo, hi int) error {
	for i := lo; i < hi; i++ {
		prefetch(w.games[i+1:hi], w.call.actions[i+1:hi])
		g, a := &w.games[i], int(w.call.actions[i])
		var err error
		switch {
		case g.stage == finished && w.options.Autoreset == NextStep:
			w.begin(g)
			err = w.route(g)
		case g.stage == playing && a != Skip:
			if !g.offers(a) {
				a, w.step.Illegal[i] = 0, 1
			}
			err = w.move(g, g.menu[a], false)
		}
		if err != nil {
			return err
		}
	}
	return w.reply()
}

// located is a game that can say where in memory it lies.
type located interface{ Footprint() [4][]byte }

// prefetch starts to load the first of the games that are yet to be stepped, so that it arrives while the one before
// it is played. Its slot says where it lies, so slots are fetched a turn earlier. What the step only writes is left out:
// asking for more lines at once only delays those that it waits for.
func prefetch(coming []slot, actions []int32) {
	if len(coming) == 0 {
		return
	}
	g := &coming[0]
	scan.Fetch(coming[1:min(2, len(coming))])
	if a := int(actions[0]); a >= 0 && a < len(g.menu) {
		scan.Fetch(g.menu[a : a+1])
	}
	for _, part := range &g.footprint {
		scan.Fetch(part)
	}
}

func (w *worker) advise(lo, hi int) error {
	w.group = w.group[:0]
	for i := lo; i < hi; i++ {
		switch g := &w.games[i]; {
		case w.step.Seat[i] >= 0:
			w.group = append(w.group, g)
		case w.call.meant != nil:
			w.call.meant[i] = rules.Action{}
		default:
			w.call.actions[i] = Skip
		}
	}
	if len(w.group) == 0 {
		return nil
	}
	decisions, choices := w.present()
	if w.call.meant != nil {
		err := w.interpreter.Ask(w.crew.ctx, w.call.agent, decisions, w.moves)
		for k, g := range w.group {
			w.call.meant[g.index] = w.moves[k]
		}
		return err
	}
	err := w.interpreter.Act(w.crew.ctx, w.call.agent, decisions, choices)
	for k, g := range w.group {
		w.call.actions[g.index] = choices[k]
	}
	return err
}

// present returns the group's decisions, and room for the answers.
func (w *worker) present() ([]*Decision, []int32) {
	for k, g := range w.group {
		w.lend(g, k)
		w.decisions[k] = &g.decision
	}
	return w.decisions[:len(w.group)], w.choices[:len(w.group)]
}

// begin starts a game's next episode.
func (w *worker) begin(g *slot) {
	g.setup, g.stage, g.potential = g.next, starting, [rules.MaxSeats]float32{}
	g.adopt(g.setup.scenario)
	g.Reset(EpisodeSeed(g.firstSeed, g.episodes))
	g.episodes, g.answered = g.episodes+1, 0
	if g.history != nil {
		g.history.agents = g.setup.names
	}
}

// resume takes up a game that was copied in.
func (w *worker) resume(g *slot) {
	g.setup, g.stage, g.mover, g.answered = g.next, playing, 0, 0
	for g.setup.opponents[g.mover] != nil {
		g.mover++
	}
	if g.history != nil {
		g.history.agents = g.setup.names
	}
	if w.options.Shaping != 0 {
		for seat := range w.scenario.spec.Seats {
			g.potential[seat] = w.potential(g, rules.Seat(seat))
		}
	}
	g.resumed = true
}

// move plays the caller's action.
func (w *worker) move(g *slot, a rules.Action, structured bool) error {
	w.lend(g, 0)
	if g.structured &^= rules.Only(g.seat); structured {
		g.structured |= rules.Only(g.seat)
	}
	g.mover, g.resumed = g.seat, false
	if err := g.playOffered(a); err != nil {
		return err
	}
	g.steps++
	return w.route(g)
}

// route takes a game that has just changed to its next stop: an opponent's queue, or the caller's tensors.
func (w *worker) route(g *slot) error {
	for {
		if g.history != nil {
			if err := w.account(g); err != nil {
				return err
			}
		}
		var opponent Agent
		if !g.Over() {
			opponent = g.setup.opponents[g.seat]
		}
		switch {
		case opponent != nil && !isRemote(opponent):
			w.waiting = append(w.waiting, g)
			return nil
		case g.stage == unstarted:
			return nil // the end of a game of PlayOut
		case g.deputed():
			w.lend(g, 0)
			if err := g.playOffered(g.Menu()[0]); err != nil {
				return err
			}
			continue
		case opponent != nil:
			w.stop(g)
			return nil
		case g.stage == starting && g.Over() && !w.options.Spectate:
			if g.falseStarts++; g.falseStarts == maxFalseStarts {
				return configs.Errorf("", "%d games running ended before the caller had a decision", maxFalseStarts)
			}
		case g.stage == starting && !g.Over():
			g.stage, g.falseStarts = playing, 0
			w.show(g)
			return nil
		case !w.settle(g):
			w.show(g)
			return nil
		case w.options.Autoreset != SameStep && !w.rolling:
			g.stage, g.setup = finished, g.next
			w.show(g)
			return nil
		}
		w.begin(g)
	}
}

// reply lets opponents move until none has a decision. Games with the same agent to act are put to it together.
func (w *worker) reply() error {
	for len(w.waiting) > 0 {
		if err := w.crew.ctx.Err(); err != nil {
			return err
		}
		setup, seat, rest := w.waiting[0].setup, w.waiting[0].seat, w.waiting[:0]
		w.group = w.group[:0]
		for _, g := range w.waiting {
			if g.setup == setup && g.seat == seat {
				w.group = append(w.group, g)
			} else {
				rest = append(rest, g)
			}
		}
		w.waiting = rest
		decisions, _ := w.present()
		if err := w.interpreter.Ask(w.crew.ctx, setup.opponents[seat], decisions, w.moves); err != nil {
			return err
		}
		// Routing reuses the first view, which is safe because that game has had its move by then.
		for k, g := range w.group {
			if err := g.playOffered(w.moves[k]); err != nil {
				return err
			}
			if err := w.route(g); err != nil {
				return err
			}
		}
	}
	return nil
}

// settle pays the step's rewards, and reports whether the episode has ended.
func (w *worker) settle(g *slot) bool {
	step, seats := &w.step, len(w.scenario.spec.Seats)
	reward := row(step.Reward, g.index, seats)
	if w.options.Shaping != 0 {
		w.shape(g, reward)
	}
	switch {
	case g.Over():
		step.Terminated[g.index] = 1
		result := g.Result()
		for seat := range reward {
			reward[seat] += float32(result.Returns[seat]) / rules.Win
		}
	case w.options.MaxSteps > 0 && g.steps >= w.options.MaxSteps && !g.resumed:
		step.Truncated[g.index] = 1
	default:
		return false
	}
	w.noteFinal(g)
	return true
}

func (w *worker) shape(g *slot, reward []float32) {
	if g.resumed && !g.Over() {
		return // the caller has taken no step, so what opponents changed is paid with its first
	}
	for seat := range reward {
		var now float32
		if !g.Over() {
			now = w.potential(g, rules.Seat(seat))
		}
		reward[seat] = w.options.Shaping * (w.options.Discount*now - g.potential[seat])
		g.potential[seat] = now
	}
}

func (w *worker) potential(g *slot, seat rules.Seat) float32 {
	g.View(seat, &w.views[0])
	return Potential(&w.views[0])
}

func (w *worker) noteFinal(g *slot) {
	start, size := len(w.finalObs), len(w.scenario.spec.Seats)*w.scenario.spec.ObsSize
	w.finalObs = slices.Grow(w.finalObs, size)[:start+size]
	final := Final{
		Game: g.index, Step: w.row, Seed: g.seed, Obs: slices.Clip(w.finalObs[start:]), Truncated: !g.Over(),
		Outcome: rules.Outcome{Result: g.Result()},
	}
	w.observeAll(g, final.Obs)
	if w.options.Outcomes {
		if final.Outcome = g.Outcome(); final.Truncated {
			final.Outcome.Words, final.Outcome.Turns = "truncated", w.views[0].Turn
		}
	}
	if g.history != nil && !w.options.ForgetFinished {
		final.Recording, _ = g.Recording() // nil if the history is partial
	}
	w.finals = append(w.finals, final)
}

// observe encodes what viewer knows, from seat's side of the table.
func (w *worker) observe(g *slot, viewer, seat rules.Seat, obs []int8) {
	v := &w.views[0]
	g.View(viewer, v)
	v.Seat = seat
	g.scenario.encoder.Encode(v, obs, w.spareMenu)
}

func (w *worker) observeAll(g *slot, obs []int8) {
	spec := &w.scenario.spec
	for seat := range rules.Seat(len(spec.Seats)) {
		w.observe(g, seat, seat, row(obs, int(seat), spec.ObsSize))
	}
}

// show writes a game's rows of the Step.
func (w *worker) show(g *slot) {
	step, seat := &w.step, g.seat
	if g.stage == playing {
		w.lend(g, 0)
		if game, ok := g.game.(located); ok {
			g.footprint = game.Footprint()
		}
		g.Obs()
		g.Mask()
		step.Seat[g.index] = int8(seat)
	} else {
		if g.Over() {
			seat = g.mover
		}
		w.observe(g, seat, seat, g.obs)
		clear(g.mask)
		step.Seat[g.index] = int8(rules.Nobody)
	}
	if step.AllObs != nil {
		w.observeAll(g, row(step.AllObs, g.index, len(w.scenario.spec.Seats)*len(g.obs)))
	}
	if step.FullObs != nil {
		w.observe(g, rules.Referee, seat, row(step.FullObs, g.index, len(g.obs)))
	}
}
