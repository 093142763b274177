// Package snatch is Hostage Snatch, a mission for the squad game. Two armies deploy in opposite corners, and score
// a point for each table quarter and each hostage that they hold when the game ends.
package snatch

import (
	_ "embed"
	"fmt"

	"github.com/skirmish/skirmish/configs"
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/board"
	"github.com/skirmish/skirmish/rules/draft"
	"github.com/skirmish/skirmish/rules/squad"
	"github.com/skirmish/skirmish/rules/table"
)

// Name is the scenario's name in configs and on the command line.
const Name = "snatch"

const revision = 2

// Config holds the scenario's settings.
type Config struct {
	Turns     int            `yaml:"turns" min:"1" max:"99" doc:"Turns that are always played."`
	PlayOn    []configs.Roll `yaml:"play_on" max:"20" doc:"The roll needed for each turn after those. An empty list fixes the length."`
	TurnLimit *int           `yaml:"turn_limit,omitempty" min:"1" max:"99" doc:"If given, the game ends after this turn, whatever the two settings above say."`

	Hostages         *int         `yaml:"hostages,omitempty" min:"1" max:"3" doc:"Hostages that each player places, in place of a D3."`
	HostagePlacement string       `yaml:"hostage_placement" oneof:"players|random" doc:"Who picks where the hostages start: players, or random."`
	HostagesAt       []rules.Spot `yaml:"hostages_at,omitempty" max:"6" doc:"Where each hostage starts, in place of placing them."`
	Corner           string       `yaml:"corner,omitempty" oneof:"south_west|south_east|north_west|north_east" doc:"The corner of army_0, in place of the choice."`
	FirstTurn        string       `yaml:"first_turn,omitempty" oneof:"army_0|army_1" doc:"Who plays first, in place of the roll-off."`

	draft.Settings `yaml:",inline"`
	Table          rules.Terrain `yaml:"table"`
	Gear           []squad.Gear  `yaml:"gear,omitempty" max:"100" doc:"Weapons and wargear beyond the stock."`
	Forces         []squad.Force `yaml:"forces" max:"2" doc:"The armies of army_0 and army_1."`
}

// Defaults holds the published scenario, with the stock forces.
//
//go:embed snatch.yaml
var Defaults string

var (
	seats = []string{"army_0", "army_1"}
	// corners are in the order of rules.Quarter, so that opposite ones add up to 3.
	corners = []string{"south_west", "south_east", "north_west", "north_east"}
)

// open stands for a setting that is left to the dice or the players.
const open = -1

type scenario struct {
	// armies are empty when there is a dealer.
	armies  [2]squad.Army
	dealer  *draft.Dealer
	length  squad.Length
	table   *table.Table
	scatter int

	hostagesEach, corner, firstTurn int
	hostagesAt                      []table.Point
	randomHostages                  bool
}

// Reconcile implements configs.Reconciler. A turn limit cuts the game short only if it is not the older setting.
func (c *Config) Reconcile(given configs.Given) error {
	const reason = "turn_limit ends the game first (raise it, or set turn_limit=null)"
	cuts := func(setting string, turns int) error {
		return given.Refuse(setting, c.TurnLimit != nil && turns > *c.TurnLimit && given.Overrides(setting, "turn_limit"), reason)
	}
	return configs.Join(c.Table.Unused(given, true), cuts("turns", c.Turns), cuts("play_on", c.Turns+len(c.PlayOn)), c.Unused(given, len(c.Forces)),
		given.Refuse("gear", c.RandomForces && len(c.Gear) > 0, "random armies carry only stock gear (take out one or the other, or set gear=[])"))
}

// New checks a config that the loader has decoded, and returns the scenario that it describes.
func New(cfg Config) (rules.Scenario, error) {
	s := &scenario{}
	faults := []error{s.setArmies(cfg), s.setLength(cfg), s.setTable(cfg), s.setHostages(cfg), s.setStart(cfg)}
	if s.table != nil {
		faults = append(faults, s.checkSpots(cfg))
	}
	if err := configs.Join(faults...); err != nil {
		return nil, err
	}
	if err := s.checkRoom(); err != nil {
		return nil, err
	}
	return s, nil
}

func (s *scenario) setArmies(cfg Config) (err error) {
	if cfg.RandomForces {
		s.dealer, err = cfg.Dealer(tiers()...)
		return err
	}
	s.armies, err = squad.Muster(cfg.Forces, cfg.Gear)
	return err
}

func (s *scenario) setLength(cfg Config) error {
	if cfg.Turns < 1 {
		return configs.Errorf("turns", "at least 1 turn must be played")
	}
	last := cfg.Turns + len(cfg.PlayOn)
	if cfg.TurnLimit != nil {
		last = *cfg.TurnLimit
	}
	s.length.Turns = min(cfg.Turns, last)
	var faults []error
	for i, need := range cfg.PlayOn {
		if need < 1 || need > 6 {
			faults = append(faults, configs.Errorf(fmt.Sprintf("play_on[%d]", i), "a D6 can show 1+ to 6+, not %v", need))
		}
		if cfg.Turns+i < last {
			s.length.PlayOn = append(s.length.PlayOn, int8(need))
		}
	}
	return configs.Join(faults...)
}

func (s *scenario) setTable(cfg Config) (err error) {
	if s.table, err = board.NewTable(cfg.Table); err != nil {
		return err
	}
	if min(cfg.Table.Width, cfg.Table.Depth) < 2*zoneSide {
		return configs.Errorf("table", "each side must be at least %v, so that a deployment zone fits in a quarter", 2*zoneSide)
	}
	if len(cfg.Table.Pieces) == 0 {
		s.scatter = cfg.Table.Scatter
	}
	return nil
}

func (s *scenario) setHostages(cfg Config) error {
	placement, err := configs.Choose("hostage_placement", "placement", cfg.HostagePlacement, []string{"players", "random"})
	if err != nil {
		return err
	}
	s.randomHostages, s.hostagesEach = placement == 1, open
	switch {
	case len(cfg.HostagesAt) > 0 && (cfg.Hostages != nil || s.randomHostages):
		return configs.Errorf("hostages_at", "fixed hostages leave nothing for hostages or hostage_placement to decide")
	case cfg.Hostages != nil:
		s.hostagesEach = *cfg.Hostages
	}
	for _, spot := range cfg.HostagesAt {
		s.hostagesAt = append(s.hostagesAt, spot.Point())
	}
	return nil
}

func (s *scenario) setStart(cfg Config) (err error) {
	s.corner, s.firstTurn = open, open
	if cfg.Corner != "" {
		if s.corner, err = configs.Choose("corner", "corner", cfg.Corner, corners); err != nil {
			return err
		}
	}
	if cfg.FirstTurn != "" {
		if s.firstTurn, err = configs.Choose("first_turn", "seat", cfg.FirstTurn, seats); err != nil {
			return err
		}
	}
	return nil
}

// checkSpots checks each place that the config fixes for a hostage or a unit.
func (s *scenario) checkSpots(cfg Config) error {
	var faults []error
	for i, spot := range cfg.HostagesAt {
		faults = append(faults, s.checkSpot(fmt.Sprintf("hostages_at[%d]", i), spot))
	}
	for seat, force := range cfg.Forces {
		for i, unit := range force.Units {
			if unit.At != nil {
				faults = append(faults, s.checkSpot(fmt.Sprintf("forces[%d].units[%d].at", seat, i), *unit.At))
			}
		}
	}
	return configs.Join(faults...)
}

func (s *scenario) checkSpot(path string, spot rules.Spot) error {
	switch bounds := s.table.Bounds(); {
	case !bounds.Holds(spot.Point()):
		return configs.Errorf(path, "(%v, %v) is off the %v by %v table", spot[0], spot[1], bounds.Max.X, bounds.Max.Y)
	case s.table.At(spot.Point())&table.BlocksMove != 0:
		return configs.Errorf(path, "(%v, %v) is inside terrain that blocks movement", spot[0], spot[1])
	}
	return nil
}

func (s *scenario) Name() string    { return Name }
func (s *scenario) Revision() int   { return revision }
func (s *scenario) Seats() []string { return seats }

func (s *scenario) Forces() []rules.Force {
	if s.dealer != nil {
		return draft.Unknown("Random army", len(seats))
	}
	return []rules.Force{s.armies[0].Force, s.armies[1].Force}
}

func (s *scenario) NewGame() rules.Game {
	g := &game{scenario: s}
	models := len(s.armies[0].Cards) + len(s.armies[1].Cards) + maxHostages
	if s.dealer != nil {
		models = rules.MaxModels
	}
	g.Models = make([]rules.Model, 0, models)
	return g
}
