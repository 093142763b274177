// Package assassination is Bill Strip's Mordheim scenario of that name: up to three killers, hidden among twelve
// chits, close in on a warrior who does not know that he is the one.
package assassination

import (
	_ "embed"
	"fmt"
	"slices"

	"github.com/skirmish/skirmish/configs"
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/board"
	"github.com/skirmish/skirmish/rules/draft"
	"github.com/skirmish/skirmish/rules/table"
	"github.com/skirmish/skirmish/rules/warband"
)

// Name is the scenario's name.
const Name = "assassination"

// The seats.
const (
	Attacker rules.Seat = iota
	Defender
)

const (
	// Chits is how many there are. They are the last models of a game, after the attacker's and the defender's.
	Chits = 12
	// MaxAssassins is the size of the largest party.
	MaxAssassins = 3
)

const (
	revision = 2
	maxTurns = 1000
	// maxModels fits the sets of a rules.Clue.
	maxModels = 2*warband.MaxWarriors + Chits
	// The defender sets up at least defenderInset from every edge, and chits start within chitDepth of one.
	defenderInset = 12 * table.Inch
	chitDepth     = 2 * table.Inch
)

var seats = []string{"attacker", "defender"}

// Config describes a game.
type Config struct {
	TurnLimit      int `yaml:"turn_limit" min:"1" max:"1000" doc:"Rounds before the table is scored as it stands."`
	draft.Settings `yaml:",inline"`
	AnyRating      bool            `yaml:"any_rating" added:"true" doc:"Let the attacker's rating be as high as the defender's, or higher. A force from a file of its own turns this on."`
	Chits          []rules.Spot    `yaml:"chits" max:"12" doc:"Fixed starting positions for chits, one [x, y] each. The attacker places the rest."`
	Table          rules.Terrain   `yaml:"table"`
	Forces         []rules.Warband `yaml:"forces" max:"2" doc:"The attacker, then the defender, whose rating must be higher. Attackers with a starting position are the assassins."`
	Define         []rules.Ability `yaml:"define,omitempty" added:"true" max:"100" doc:"Gear, skills and spells that any of the forces may name."`
}

// Defaults holds the published scenario, with the stock forces.
//
//go:embed assassination.yaml
var Defaults string

type scenario struct {
	turnLimit, scatter int
	// rosters are nil if the forces are dealt.
	rosters [2]*warband.Roster
	dealer  *draft.Dealer
	// ground is the table with any fixed terrain, and keepClear the ground that drawn terrain must leave free.
	ground    *table.Table
	keepClear []table.Box
	// starts are the chits that the config has set down.
	starts []start
	notes  []string
}

// start is a fixed place for a chit, with the assassin whom the config has posed there, or None.
type start struct {
	at      table.Point
	warrior rules.ID
}

// Reconcile implements configs.Reconciler. The rating rule only says who may pick the scenario in a campaign, so it
// does not keep a player's own warband out.
func (c *Config) Reconcile(given configs.Given) error {
	c.AnyRating = c.AnyRating || given.Brought("forces") && !given.Has("any_rating")
	return configs.Join(c.Table.Unused(given, false), c.Unused(given, len(c.Forces)), warband.UnusedDefinitions(given, c.RandomForces, c.Define),
		given.Refuse("any_rating", c.AnyRating && c.RandomForces, "a dealt attacker is always rated lower (take it out)"))
}

// New checks a config. Its errors are of type *configs.Error.
func New(c Config) (rules.Scenario, error) {
	s := &scenario{turnLimit: c.TurnLimit, scatter: c.Table.Scatter}
	var limitFault, tableFault, forceFault error
	if c.TurnLimit < 1 || c.TurnLimit > maxTurns {
		limitFault = configs.Errorf("turn_limit", "%d is not from 1 to %d", c.TurnLimit, maxTurns)
	}
	if s.ground, tableFault = board.NewTable(c.Table); c.RandomForces {
		s.dealer, forceFault = c.Dealer(tiers()...)
		s.dealer.Underdog = true
	} else {
		forceFault = s.muster(&c)
	}
	if tableFault == nil && forceFault == nil {
		tableFault = configs.Join(s.checkPoses(c.Chits), s.checkRoom())
	}
	if err := configs.Join(limitFault, tableFault, forceFault); err != nil {
		return nil, err
	}
	return s, nil
}

func (s *scenario) muster(c *Config) error {
	forces, anyRating := c.Forces, c.AnyRating
	rosters, err := warband.MusterAll(forces, warband.Mordheim, c.Define...)
	if len(forces) != len(seats) {
		return configs.Join(err, configs.Errorf("forces", "there must be two, the attacker's and the defender's, not %d", len(forces)))
	} else if err != nil {
		return err
	}
	s.rosters = [2]*warband.Roster(rosters)
	s.notes = warband.Unpitched(rosters...)
	if attacker, defender := s.rosters[Attacker].Rating, s.rosters[Defender].Rating; attacker >= defender {
		breach := fmt.Sprintf("only the lower-rated warband may attempt an assassination, "+
			"but the attacker's rating is %d and the defender's is %d", attacker, defender)
		if !anyRating {
			return configs.Errorf("forces", "%s (swap them, or set any_rating)", breach)
		}
		s.notes = append(s.notes, "in a campaign "+breach+" (playing all the same)")
	}
	return nil
}

// Notes tells which abilities do nothing here, and whether the rating rule gave way.
func (s *scenario) Notes() []string { return s.notes }

// checkPoses gathers the fixed chits: one for each posed attacker, and then those listed.
func (s *scenario) checkPoses(spots []rules.Spot) error {
	chits := new(warband.Roster)
	pose := func(member warband.Member, card *rules.Card, warrior rules.ID) {
		chits.Cards, chits.Members = append(chits.Cards, card), append(chits.Members, member)
		s.starts = append(s.starts, start{member.At, warrior})
	}
	sides := []*warband.Roster{chits}
	if !s.drawn() {
		sides = append(sides, s.rosters[Defender])
		for i, member := range s.rosters[Attacker].Members {
			if !member.Posed {
				continue
			}
			if len(s.starts) == MaxAssassins {
				return configs.Errorf(member.Path, "an attacker with a starting position is an assassin, and there are at most %d", MaxAssassins)
			}
			pose(member, s.rosters[Attacker].Cards[i], rules.ID(i))
		}
	}
	if len(s.starts)+len(spots) > Chits {
		return configs.Errorf("chits", "there are %d chits, too few for %d positions and %d posed assassins", Chits, len(spots), len(s.starts))
	}
	for i, spot := range spots {
		pose(warband.Member{Posed: true, At: spot.Point(), Path: fmt.Sprintf("chits[%d]", i)}, chitCard, rules.None)
	}
	var err error
	s.keepClear, err = warband.CheckPoses(s.ground, sides...)
	return err
}

// checkRoom makes sure that everyone whom the config has not posed can be set up.
func (s *scenario) checkRoom() error {
	defenders := mostDefenders
	if !s.drawn() {
		defenders = len(slices.DeleteFunc(slices.Clone(s.rosters[Defender].Members), func(m warband.Member) bool { return m.Posed }))
	}
	if room := warband.Capacity(s.ground, defenderZone(s.ground), defenders); room < defenders {
		return configs.Errorf("table", "%v from every edge there is room for %d of %d defenders (enlarge the table, or take away terrain)",
			defenderInset, room, defenders)
	}
	// Drawn terrain could fill a small zone, but never three quarters of a large one.
	if zone := defenderZone(s.ground); warband.Capacity(s.ground, zone, 4*defenders) < 4*defenders {
		s.keepClear = append(s.keepClear, zone.Area.Grow(warband.Radius))
	}
	if chits := Chits - len(s.starts); warband.Capacity(s.ground, warband.ByEdge(s.ground, chitDepth), chits) < chits {
		return configs.Errorf("table", "there is no room for %d chits within %v of the edges (enlarge the table, or take away terrain)", chits, chitDepth)
	}
	return nil
}

func defenderZone(t *table.Table) rules.Zone {
	return rules.Zone{Area: t.Bounds().Grow(-defenderInset - warband.Radius)}
}

func (s *scenario) drawn() bool { return s.dealer != nil }

func (s *scenario) Forces() []rules.Force {
	if s.drawn() {
		return draft.Unknown("Random warband", len(seats))
	}
	return warband.Forces(s.rosters[:]...)
}

func (s *scenario) Name() string    { return Name }
func (s *scenario) Revision() int   { return revision }
func (s *scenario) Seats() []string { return seats }

func (s *scenario) NewGame() rules.Game {
	g := &game{s: s}
	g.Models = make([]rules.Model, 0, maxModels)
	g.Decision.Options = make([]rules.Option, 0, warband.MaxWarriors+1)
	return g
}
