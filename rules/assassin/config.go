// Package assassin is the Warhammer Skirmish scenario of that name: a lone killer slips past the sentries of a
// sleeping camp to murder its General, and tries to get away.
package assassin

import (
	_ "embed"
	"math"

	"github.com/skirmish/skirmish/configs"
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/board"
	"github.com/skirmish/skirmish/rules/draft"
	"github.com/skirmish/skirmish/rules/table"
	"github.com/skirmish/skirmish/rules/warband"
)

// Name is the scenario's name.
const Name = "assassin"

// The seats. Each force's leader is its Assassin or its General.
const (
	Attacker rules.Seat = iota
	Defender
)

const (
	revision = 2
	// maxTents counts the troops' tents, and tentSleeps is how many each holds.
	maxTents   = 12
	tentSleeps = 3
	maxTurns   = 1000
)

var seats = []string{"attacker", "defender"}

// Config describes a game.
type Config struct {
	TurnLimit      int      `yaml:"turn_limit" min:"1" max:"1000" doc:"Rounds before the table is scored as it stands."`
	Sentries       int      `yaml:"sentries" min:"0" max:"19" doc:"Troops who stand watch. The rest sleep."`
	Tents          int      `yaml:"tents" min:"0" max:"12" doc:"Troop tents round the General's, unless the terrain is fixed. Each sleeps three."`
	OpenTable      bool     `yaml:"open_table" doc:"Show the defender everything, as on a real table."`
	AlarmTurn      int      `yaml:"alarm_turn" min:"0" max:"1000" doc:"For experiments: the alarm sounds as this round begins. 0 leaves it to the rules."`
	MinorVictory   *float64 `yaml:"minor_victory,omitempty" added:"true" min:"0" max:"1" doc:"The return of a minor victory, where a major one is 1. Well below 1, a learner would rather lose safely than try."`
	draft.Settings `yaml:",inline"`
	Table          rules.Terrain   `yaml:"table" doc:"Fixed terrain replaces the camp and the forest; its first tent is the General's."`
	Forces         []rules.Warband `yaml:"forces" max:"2" doc:"The attacker, led by the Assassin, then the defender, led by the General."`
	Define         []rules.Ability `yaml:"define,omitempty" added:"true" max:"100" doc:"Gear, skills and spells that any of the forces may name."`
}

// Defaults holds the published scenario, with the stock forces.
//
//go:embed assassin.yaml
var Defaults string

// Patrol is a variant with a larger table and more sentries.
//
//go:embed assassin-patrol.yaml
var Patrol string

type scenario struct {
	Config
	// rosters is empty when the forces are dealt.
	rosters []*warband.Roster
	dealer  *draft.Dealer
	// models is the most that a game can have.
	models int
	// ground is the table with any fixed terrain, and posed the places of models that the config has set down.
	ground *table.Table
	posed  []table.Box
	// minor is the return of a minor victory.
	minor int16
}

// Reconcile implements configs.Reconciler.
func (c *Config) Reconcile(given configs.Given) error {
	if given.Brought("forces") && len(c.Forces) == len(seats) {
		c.fitCamp(given)
	}
	return configs.Join(c.Table.Unused(given, false), c.Unused(given, len(c.Forces)), warband.UnusedDefinitions(given, c.RandomForces, c.Define),
		given.Refuse("tents", len(c.Table.Pieces) > 0, "listed terrain replaces the camp (list the tents there, and take this out)"),
		given.Refuse("alarm_turn", c.AlarmTurn > c.TurnLimit, "the game ends before that round (raise turn_limit)"))
}

// fitCamp posts no more sentries than there are troops, and pitches tents for the rest, unless the user said how many.
func (c *Config) fitCamp(given configs.Given) {
	rosters, err := warband.MusterAll(c.Forces, warband.Skirmish, c.Define...)
	if err != nil {
		return // New reports it
	}
	troops := len(rosters[Defender].Cards) - 1
	if !given.Has("sentries") {
		c.Sentries = min(c.Sentries, troops)
	}
	if !given.Has("tents") {
		c.Tents = max(c.Tents, (troops-c.Sentries+tentSleeps-1)/tentSleeps)
	}
}

// New checks a config. Its errors are of type *configs.Error.
func New(c Config) (rules.Scenario, error) {
	s := &scenario{Config: c, minor: rules.Win}
	var faults []error
	if c.TurnLimit < 1 || c.TurnLimit > maxTurns {
		faults = append(faults, configs.Errorf("turn_limit", "%d is not from 1 to %d", c.TurnLimit, maxTurns))
	}
	if minor := c.MinorVictory; minor != nil {
		if s.minor = int16(math.Round(*minor * rules.Win)); !(*minor >= 0 && *minor <= 1) {
			faults = append(faults, configs.Errorf("minor_victory", "%v is not from 0 to 1", *minor))
		}
	}
	ground, tableFault := board.NewTable(c.Table)
	forceFault := s.muster()
	if tableFault == nil && forceFault == nil {
		s.ground = ground
		faults = append(faults, s.checkCamp(), s.checkPoses())
	}
	if err := configs.Join(append(faults, tableFault, forceFault)...); err != nil {
		return nil, err
	}
	return s, nil
}

func (s *scenario) muster() (err error) {
	if s.RandomForces {
		return nil
	}
	if s.rosters, err = warband.MusterAll(s.Config.Forces, warband.Skirmish, s.Define...); len(s.rosters) != len(seats) {
		return configs.Join(err, configs.Errorf("forces", "there must be two, the attacker's and the defender's, not %d", len(s.rosters)))
	}
	return err
}

// checkCamp makes sure that there are tents, room for everyone, and a way in for the Assassin.
func (s *scenario) checkCamp() error {
	tents, path := s.Tents, "tents"
	if s.fixedCamp() {
		var list tentList
		tents, path = len(list.of(s.ground))-1, "table.terrain"
		if tents < 0 {
			return configs.Errorf(path, "fixed terrain must include a piece of kind tent, for the General")
		}
	} else if side := min(s.Table.Width, s.Table.Depth); side < leastSide {
		return configs.Errorf("table", "a side of %v leaves no room for the camp (use at least %v, or fix the terrain)", side, leastSide)
	} else if tents < 0 || tents > maxTents {
		return configs.Errorf(path, "%d is not from 0 to %d", tents, maxTents)
	}
	if err := s.billet(tents, path); err != nil {
		return err
	}
	if models := s.models; warband.Capacity(s.ground, warband.Anywhere(s.ground), models) < models {
		return configs.Errorf("table", "there is no room for %d models (enlarge the table, or take away terrain)", models)
	}
	if edge := warband.ByEdge(s.ground, edgeDepth); warband.Capacity(s.ground, edge, 1) == 0 {
		return configs.Errorf("table.terrain", "the Assassin cannot be deployed: terrain blocks the table's edges")
	}
	return nil
}

// billet makes sure that every troop has a bed or a post. Path is the setting that gives the tents.
func (s *scenario) billet(tents int, path string) error {
	if s.RandomForces {
		return s.hireDealer(tents * tentSleeps)
	}
	troops := len(s.rosters[Defender].Cards) - 1
	if s.Sentries < 0 || s.Sentries > troops {
		return configs.Errorf("sentries", "%d sentries cannot be found among %d troops (the General stands no watch)", s.Sentries, troops)
	}
	if sleepers := troops - s.Sentries; sleepers > tents*tentSleeps {
		return configs.Errorf(path, "%d troops cannot sleep in %d tents, at %d a tent (pitch at least %d, besides the General's)",
			sleepers, tents, tentSleeps, (sleepers+tentSleeps-1)/tentSleeps)
	}
	s.models = len(s.rosters[Attacker].Cards) + troops + 1
	return nil
}

// assassinsPose returns where the config starts the Assassin, if it does.
func (s *scenario) assassinsPose() (at table.Point, posed bool) {
	if s.RandomForces {
		return at, false
	}
	r := s.rosters[Attacker]
	return r.Members[r.Leader()].At, r.Members[r.Leader()].Posed
}

// checkPoses allows starting positions for those who start on the table: the Assassin and the sentries.
func (s *scenario) checkPoses() error {
	ground := s.ground
	if !s.fixedCamp() {
		ground = everyPitch(s.ground)
	}
	sentries := 0
	for seat, r := range s.rosters {
		for i, member := range r.Members {
			switch leads := i == r.Leader(); {
			case !member.Posed:
			case seat == int(Attacker) && !leads:
				return configs.Errorf(member.Path, "only the Assassin starts on the table: the other attackers wait for the alarm")
			case seat == int(Defender) && leads:
				return configs.Errorf(member.Path, "the General starts in his tent (fix the terrain to move it)")
			case seat == int(Defender):
				if sentries++; sentries > s.Sentries {
					return configs.Errorf(member.Path, "a troop with a starting position is a sentry, and there are only %d (raise sentries)", s.Sentries)
				}
			}
		}
	}
	var err error
	s.posed, err = warband.CheckPoses(ground, s.rosters...)
	return err
}

func (s *scenario) fixedCamp() bool { return len(s.ground.Pieces()) > 0 }

func (s *scenario) Name() string    { return Name }
func (s *scenario) Revision() int   { return revision }
func (s *scenario) Seats() []string { return seats }

func (s *scenario) Forces() []rules.Force {
	if s.RandomForces {
		return []rules.Force{{Name: "Random attackers"}, {Name: "Random camp"}}
	}
	return warband.Forces(s.rosters...)
}

// Notes tells which abilities do nothing here.
func (s *scenario) Notes() []string { return warband.Unpitched(s.rosters...) }

func (s *scenario) NewGame() rules.Game {
	g := &game{s: s}
	g.Models = make([]rules.Model, 0, s.models)
	return g
}

// Principals returns the Assassin and the General in a view of this scenario.
func Principals(v *rules.View) (assassin, general *rules.Model) {
	var leaders [2]*rules.Model
	for i := range v.Models {
		if m := &v.Models[i]; m.Is(rules.Leader) {
			leaders[m.Seat] = m
		}
	}
	return leaders[Attacker], leaders[Defender]
}
