// Package ratrace is the Mordheim scenario Rat Race: two to four warbands hunt giant rats that have swallowed
// wyrdstone, and the one that ends up with the most carcasses wins.
//
// A game's models are the warbands in seat order, and then the rats. Nothing in it is secret.
package ratrace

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
const Name = "ratrace"

const (
	revision      = 2
	leastWarbands = 2
	maxTurns      = 1000
	// leastSide holds six rats at their distance, and four warbands round them.
	leastSide = 24 * table.Inch
)

var seats = []string{"warband_0", "warband_1", "warband_2", "warband_3"}

// Config describes a game.
type Config struct {
	Warbands       int `yaml:"warbands" min:"2" max:"4" doc:"How many play: the first so many forces. Left out, all that are listed play."`
	TurnLimit      int `yaml:"turn_limit" min:"1" max:"1000" doc:"Rounds before the table is scored as it stands."`
	draft.Settings `yaml:",inline"`
	Edges          []string        `yaml:"edges" max:"4" oneof:"south|east|north|west" doc:"Each seat's table edge. If none is listed, they are drawn."`
	TurnOrder      []int           `yaml:"turn_order" max:"4" doc:"The seats' numbers in the order of play, as [1, 0]. If none is listed, it is drawn."`
	Rats           []rules.Spot    `yaml:"rats" max:"6" doc:"Starting positions of one to six rats, in place of the usual four or six."`
	Table          rules.Terrain   `yaml:"table"`
	Forces         []rules.Warband `yaml:"forces" max:"4" doc:"The warbands, in seat order."`
	Define         []rules.Ability `yaml:"define,omitempty" added:"true" max:"100" doc:"Gear, skills and spells that any of the forces may name."`
}

// Defaults holds the published scenario, with the stock forces.
//
//go:embed ratrace.yaml
var Defaults string

type scenario struct {
	warbands, turnLimit, scatter int
	// rosters is empty when the warbands are dealt.
	rosters []*warband.Roster
	dealer  *draft.Dealer
	// edges and order are empty when they are drawn.
	edges []edge
	order []rules.Seat
	// ground is the table with any fixed terrain.
	ground *table.Table
	// nests holds where the rats start, and taken the ground that they and any posed warriors need.
	nests []table.Point
	taken []table.Box
	// models is the most that a game can have.
	models int
}

// Reconcile implements configs.Reconciler. Every force that the user lists plays, unless a later layer says how many do.
func (c *Config) Reconcile(given configs.Given) error {
	faults := []error{c.Table.Unused(given, false), c.Unused(given, len(c.Forces)), warband.UnusedDefinitions(given, c.RandomForces, c.Define)}
	for i := range c.Forces {
		if path := fmt.Sprintf("forces[%d]", i); !given.Has("warbands") && given.Has(path) {
			c.Warbands = max(c.Warbands, i+1)
		} else if !given.Overrides("warbands", path) {
			faults = append(faults, given.Refuse(path, i >= c.Warbands, fmt.Sprintf("only %d warbands play (raise warbands, or take it out)", c.Warbands)))
		}
	}
	spare := len(c.Edges) > c.Warbands && !given.Overrides("warbands", "edges")
	return configs.Join(append(faults, given.Refuse(fmt.Sprintf("edges[%d]", c.Warbands), spare, "there are more edges than warbands (take it out)"))...)
}

// New checks a config. Its errors are of type *configs.Error.
func New(c Config) (rules.Scenario, error) {
	if c.Warbands < leastWarbands || c.Warbands > rules.MaxSeats {
		return nil, configs.Errorf("warbands", "%d is not from %d to %d", c.Warbands, leastWarbands, rules.MaxSeats)
	}
	s := &scenario{warbands: c.Warbands, turnLimit: c.TurnLimit}
	ground := configs.Join(s.readTable(&c), s.readForces(&c), s.readEdges(&c))
	if ground == nil {
		ground = configs.Join(s.readPoses(), s.readRats(&c), s.checkRoom())
	}
	faults := []error{ground, s.readOrder(&c)}
	if c.TurnLimit < 1 || c.TurnLimit > maxTurns {
		faults = append(faults, configs.Errorf("turn_limit", "%d is not from 1 to %d", c.TurnLimit, maxTurns))
	}
	if err := configs.Join(faults...); err != nil {
		return nil, err
	}
	return s, nil
}

func (s *scenario) readTable(c *Config) (err error) {
	if side := min(c.Table.Width, c.Table.Depth); side < leastSide {
		return configs.Errorf("table", "a side of %v leaves no room for the rats and the warbands (use at least %v)", side, leastSide)
	}
	if len(c.Table.Pieces) == 0 {
		s.scatter = c.Table.Scatter
	}
	s.ground, err = board.NewTable(c.Table)
	return err
}

// readForces checks the forces that sit out too, so that a mistake shows before the day they are needed.
func (s *scenario) readForces(c *Config) error {
	rosters, err := warband.MusterAll(c.Forces, warband.Mordheim, c.Define...)
	if err != nil {
		return err
	}
	if c.RandomForces {
		s.models = s.warbands * warband.MaxWarriors
		s.dealer, err = c.Dealer(tiers()...)
		return err
	}
	if len(rosters) < s.warbands {
		return configs.Errorf("forces", "%d warbands need as many forces, not %d (list more, or set random_forces)", s.warbands, len(rosters))
	}
	s.rosters = rosters[:s.warbands]
	for _, r := range s.rosters {
		s.models += len(r.Cards)
	}
	return nil
}

func (s *scenario) readPoses() (err error) {
	s.taken, err = warband.CheckPoses(s.ground, s.rosters...)
	return err
}

func (s *scenario) readEdges(c *Config) error {
	if n := len(c.Edges); n > 0 && n < s.warbands {
		return configs.Errorf("edges", "%d warbands need as many edges, not %d (or list none, to have them drawn)", s.warbands, n)
	}
	for i, name := range c.Edges {
		path := fmt.Sprintf("edges[%d]", i)
		e, err := configs.Choose(path, "edge", name, edgeNames)
		if err != nil {
			return err
		}
		if slices.Contains(s.edges, edge(e)) {
			return configs.Errorf(path, "the %s edge is taken: each warband has its own", edgeNames[e])
		}
		s.edges = append(s.edges, edge(e))
	}
	return nil
}

func (s *scenario) readOrder(c *Config) error {
	for _, seat := range c.TurnOrder {
		if len(c.TurnOrder) != s.warbands || seat < 0 || seat >= s.warbands || slices.Contains(s.order, rules.Seat(seat)) {
			return configs.Errorf("turn_order", "%v must list each of the seats 0 to %d once", c.TurnOrder, s.warbands-1)
		}
		s.order = append(s.order, rules.Seat(seat))
	}
	return nil
}

// readRats settles where the rats start: at the listed spots, or as near to the usual ones as fixed terrain and
// posed warriors allow.
func (s *scenario) readRats(c *Config) error {
	if len(c.Rats) > maxRats {
		return configs.Errorf("rats", "there are at most %d rats, not %d", maxRats, len(c.Rats))
	}
	for i, spot := range c.Rats {
		at := spot.Point()
		if !s.free(at) {
			return configs.Errorf(fmt.Sprintf("rats[%d]", i),
				"a rat at (%v, %v) would be off the table, in terrain that blocks movement, or touching another model", at.X, at.Y)
		}
		s.nest(at)
	}
	if len(c.Rats) > 0 {
		return nil
	}
	for _, offset := range ring(s.warbands) {
		at, ok := s.ground.Nearest(s.ground.Bounds().Centre().Add(offset), func(p table.Point) bool {
			return s.free(p) && !slices.ContainsFunc(s.nests, func(q table.Point) bool { return p.To(q) < ratsApart })
		})
		if !ok {
			return configs.Errorf("table.terrain", "there is no room to place the rats 6 inches apart (take away terrain, or list rats)")
		}
		s.nest(at)
	}
	return nil
}

// free reports whether a rat can start at p.
func (s *scenario) free(p table.Point) bool {
	return s.ground.Fits(table.Base{At: p, Radius: warband.Radius}) &&
		!slices.ContainsFunc(s.taken, func(b table.Box) bool { return b.Centre().To(p) < 2*warband.Radius+rules.Clearance })
}

func (s *scenario) nest(at table.Point) {
	s.nests, s.taken = append(s.nests, at), append(s.taken, table.BoxAt(at, 2*warband.Radius, 2*warband.Radius))
	s.models++
}

// checkRoom makes sure that everyone can stand somewhere, and that no warband has to deploy inside a wall.
func (s *scenario) checkRoom() error {
	if warband.Capacity(s.ground, warband.Anywhere(s.ground), s.models) < s.models {
		return configs.Errorf("table", "there is no room for %d models (enlarge the table, or take away terrain)", s.models)
	}
	for e := range edge(len(edgeNames)) {
		if s.mayDeployOn(e) && warband.Capacity(s.ground, e.zone(s.ground, true), 1) == 0 {
			return configs.Errorf("table.terrain", "no warband could deploy on the %s edge (take away terrain, or list other edges)", edgeNames[e])
		}
	}
	return nil
}

func (s *scenario) mayDeployOn(e edge) bool {
	return len(s.edges) == 0 || slices.Contains(s.edges[:s.warbands], e)
}

func (s *scenario) Name() string    { return Name }
func (s *scenario) Revision() int   { return revision }
func (s *scenario) Seats() []string { return seats[:s.warbands:s.warbands] }

func (s *scenario) Forces() []rules.Force {
	if s.dealer != nil {
		return draft.Unknown("Random warband", s.warbands)
	}
	return warband.Forces(s.rosters...)
}

func (s *scenario) NewGame() rules.Game {
	g := &game{s: s}
	g.Models = make([]rules.Model, 0, s.models+s.warbands*warband.MaxSummoned)
	return g
}
