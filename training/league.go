package training

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/skirmish/skirmish/agents"
	"github.com/skirmish/skirmish/agents/policy"
	"github.com/skirmish/skirmish/configs"
	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/rules"
)

const (
	// maxLeague is the bound on League.Size.
	maxLeague = 64
	// memory is about how many of the latest games against a past version say how the policy fares against it.
	memory = 1000
	// prior is how many even games a past version starts with.
	prior = 20
	// inertia is how many even games the policy's last rating counts for, against those of a new batch.
	inertia = 2000
	// warmUp is the part of a run from scratch in which random stands in for the script.
	warmUp = 0.6

	eloPerNat = 400 / math.Ln10
)

// An opponent is who sits in the seats that the policy does not.
type opponent struct {
	name    string
	agent   env.Agent // nil in self-play
	weight  float64
	version *version // nil unless it is a past version
}

// A league is the policy's past versions, and its rating among them.
type league struct {
	// Rating is on the Elo scale, with the script at 0.
	Rating float64    `json:"rating"`
	Past   []*version `json:"past"` // oldest first
}

// A version is the policy as it was at some step, or what was trained to beat that.
type version struct {
	Steps     int     `json:"steps"`
	Exploiter bool    `json:"exploiter,omitempty"`
	Rating    float64 `json:"rating"`
	// Lead is the policy's score above its even share, summed over Games. Both fade as more are played.
	Lead  float64 `json:"lead"`
	Games float64 `json:"games"`

	file  []byte
	agent env.Agent
}

func (v *version) entry() string {
	if v.Exploiter {
		return fmt.Sprintf("exploiters/%d.safetensors", v.Steps)
	}
	return fmt.Sprintf("past/%d.safetensors", v.Steps)
}

func (v *version) seat(file []byte, spec env.Spec) error {
	p, err := policy.Decode(file)
	if err != nil {
		return err
	}
	v.file = file
	v.agent, err = p.Agent(spec)
	return err
}

// threat is AlphaStar's weight for prioritised fictitious self-play: the square of the chance of losing.
func (v *version) threat() float64 {
	losing := max(0.5-v.Lead/(v.Games+prior), 0.05)
	return losing * losing
}

// openOpponents opens the only opponent or, if there is none, the pool.
func (t *trainer) openOpponents() (err error) {
	if t.Against != "" {
		t.against, err = t.openOpponent("training.against", t.Against)
		return err
	}
	for i, guest := range t.Pool {
		agent, err := t.openOpponent(fmt.Sprintf("training.pool[%d]", i), guest.Agent)
		if err != nil {
			return err
		}
		t.guests = append(t.guests, opponent{name: fmt.Sprint("pool_", i), agent: agent, weight: guest.Weight})
	}
	return nil
}

// openOpponent returns an agent that the policy can meet in every seat.
func (t *trainer) openOpponent(key, name string) (env.Agent, error) {
	open, s := t.options.Open, t.options.Scenario
	if open == nil {
		open = agents.Open
	}
	agent, err := open(name, s)
	if p, ok := agent.(*policy.Agent); ok {
		for seat, seatName := range s.Spec().Seats {
			if !p.Plays(rules.Seat(seat)) {
				return nil, configs.Errorf(key, "%s has no network for the %s seat", name, seatName)
			}
		}
	}
	return agent, err
}

// opponents lists the same agents in the same order whatever the weights.
func (t *trainer) opponents(stage string, w Opponents) []opponent {
	if t.against != nil {
		return []opponent{{name: "against", agent: t.against, weight: 1}}
	}
	past := t.Standings.Past
	if stage == stageCloning { // a seat given to the script would teach nothing
		w.Self, w.Scripted = w.Self+w.Scripted, 0
	}
	// A policy that starts from nothing loses every game to the script, and so learns nothing from them.
	if t.Clone.Share == 0 && t.Start == "" && t.Done < warmUp && w.Random > 0 {
		w.Random, w.Scripted = w.Random+w.Scripted, 0
	}
	if t.scripted == nil {
		w.Self, w.Scripted = w.Self+w.Scripted, 0
	}
	if len(past) == 0 {
		w.Self += w.Past
	}
	pool := []opponent{
		{name: "self", weight: w.Self},
		{name: "scripted", agent: t.scripted, weight: w.Scripted},
		{name: "random", agent: agents.Random(), weight: w.Random},
	}
	var threats float64
	for _, v := range past {
		threats += v.threat()
	}
	for _, v := range past {
		pool = append(pool, opponent{"past", v.agent, w.Past * v.threat() / threats, v})
	}
	return append(pool, t.guests...)
}

// mixes returns the opponents' weights under the run's own config, and then under each variation.
func (t *trainer) mixes() []Opponents {
	mixes := []Opponents{t.Opponents}
	for _, v := range t.Variations {
		mixes = append(mixes, cmp.Or(v.Opponents, t.Opponents))
	}
	return mixes
}

// enrol adds the policy to the league if it is time to.
func (t *trainer) enrol() error {
	past := t.Standings.Past
	met := slices.ContainsFunc(t.mixes(), func(w Opponents) bool { return w.Past > 0 })
	if t.against != nil || !met || !t.Cloned ||
		len(past) > 0 && t.Taken-past[len(past)-1].Steps < t.League.Every {
		return nil
	}
	return t.admit(&version{}, t.tempered())
}

// exploiterDue reports whether the newest version has only just joined, and has no exploiter yet. The first of a run from
// scratch needs none: it has no habits of its own.
func (t *trainer) exploiterDue() bool {
	past := t.Standings.Past
	return t.League.Exploiter > 0 && (t.Start != "" || t.Taken >= t.League.Every) &&
		len(past) > 0 && past[len(past)-1].Steps == t.Taken && !past[len(past)-1].Exploiter
}

// leagueShares is the share of all the games that are against the league, under each config.
func (t *trainer) leagueShares() (shares []float64) {
	for i, w := range t.mixes() {
		var all float64
		for _, o := range t.opponents(stagePPO, w) {
			all += o.weight
		}
		shares = append(shares, t.shares[i]*w.Past/all)
	}
	return shares
}

// enrolExploiter trains a copy of the policy against the newest version alone, and adds it to the league. A policy that
// meets only its own past need never mend a habit that they all share (AlphaStar's main exploiters).
//
// It learns the games in which it will be met, and only to win them. It changes nothing until it is done, so a run that
// is stopped meanwhile trains the same exploiter again.
func (t *trainer) enrolExploiter(ctx context.Context) error {
	past := t.Standings.Past
	e := *t
	e.against, e.folder, e.roles, e.options.Report, e.started = past[len(past)-1].agent, nil, nil, nil, time.Now()
	e.state = state{Seed: draw(t.Seed, forExploiters, t.Taken), Arch: t.Arch, Widths: t.Widths, Features: t.Features, Cloned: true}
	e.Steps, e.Clone, e.Secrecy, e.shares = t.League.Exploiter, Cloning{}, 0, t.leagueShares()
	if t.Time > 0 { // most of what is left stays the policy's
		e.Time = max(time.Millisecond, (t.Time-time.Since(t.started))/4)
	}
	if err := e.makeRoles(t.current().Roles); err != nil {
		return err
	}
	for e.Done < 1 {
		if err := e.iterate(ctx); err != nil {
			return err
		}
	}
	t.Hurried = t.Hurried || e.Hurried
	return t.admit(&version{Exploiter: true}, e.tempered())
}

// admit makes room in a full league by dropping the versions that trouble the policy least.
func (t *trainer) admit(v *version, p *policy.Policy) error {
	file, err := p.Encode()
	if err != nil {
		return err
	}
	past := t.Standings.Past
	for len(past) >= t.League.Size {
		weakest := slices.MinFunc(past, func(a, b *version) int { return cmp.Compare(a.threat(), b.threat()) })
		past = slices.DeleteFunc(past, func(v *version) bool { return v == weakest })
	}
	past = append(past, v)
	v.Steps, v.Rating, t.Standings.Past = t.Taken, t.Standings.Rating, past
	return v.seat(file, t.spec)
}

// record counts a batch of games, and moves the rating by one Newton step on their Bradley-Terry likelihood.
func (l *league) record(games []*game) {
	surprise, information := 0.0, inertia/4.0
	for _, g := range games {
		var rating float64
		seats := float64(len(g.scenario.Spec().Seats))
		if v := g.opponent.version; v != nil {
			const fade = 1 - 1.0/memory
			rating, v.Lead, v.Games = v.Rating, fade*v.Lead+g.score-1/seats, fade*v.Games+1
		} else if g.opponent.name != "scripted" {
			continue
		}
		expected := 1 / (1 + (seats-1)*math.Exp((rating-l.Rating)/eloPerNat))
		surprise, information = surprise+g.score-expected, information+expected*(1-expected)
	}
	l.Rating += eloPerNat * surprise / information
}
