package entities

import (
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/scan"
	"github.com/skirmish/skirmish/rules/table"
)

const (
	// A view's latest markers are listed, so long as they are among the latest of their kind.
	maxMarkers, maxOfKind = 16, 8
	maxListed             = rules.MaxModels + maxMarkers
)

// The sites begin with the entities. These follow.
const (
	centreSite = maxListed + iota
	originSite
	firstOptionSite
)

// A Scene is a view, sorted out for encoding. An [Extension] is handed one.
type Scene struct {
	odds
	View *rules.View

	encoder *Encoder
	obs     []int8
	seat    rules.Seat
	// squads is set in the squad game, and deciding if the seat has a decision.
	squads, deciding, unseen bool
	bounds                   table.Box

	entities []entity
	// index has 1 plus the place in entities of each model, or 0.
	index [rules.MaxModels + 1]uint8
	// actor may be nil, and need not be the seat's own. Self is the actor if it is the seat's own and is no bare token.
	actor, self *entity
	// subject is the decision's, or nil.
	subject *entity
	// origin is the actor's ground, or else the middle of the table.
	origin table.Base
	groups [roles]group
	// engaged has the entities that are in combat, and held the models that have a holder.
	engaged, held group
	tallies       [2 * rules.MaxSeats]tally // by seat plus 1

	menu
	outlook
	sites    scan.Sites
	footings scan.Footings
	// gaps are to each role.
	gaps               [bystanders]scan.Soundings
	toCentre, toOrigin scan.Soundings

	room     [maxListed]entity
	looks    [maxMarkers]rules.Look // by lookOf
	unmasked [rules.MaxModels]rules.Model
	unused   [maxOwnFeatures]int8
}

// An entity is a warrior, a unit, a neutral model or a marker.
type entity struct {
	// model stands for a unit, and is the warrior under a token if the seat knows of one. It is nil for a marker.
	model *rules.Model
	table.Base
	// reach is how far from its centre it could charge. It is far below 0 if it is not free to.
	reach table.Dist
	ties
	profile
	state
	// id is the model's in the view, or the marker's place among the looks.
	id   rules.ID
	seat rules.Seat
	// index is its place in the scene's list, and row 1 plus its row in the observation, or 0.
	index, row uint8
}

// ties are an entity's bearing on others.
type ties struct {
	carrying int8
	// These count those of each side who stand in combat with it. Allies are the seat's own, but for the actor.
	ownContact, enemyContact, allies int8
	// targeted is set once an option has it for a target.
	targeted bool
}

// A group is some entities, in the order of the scene's list.
type group struct {
	n    uint8
	list [256]uint8
}

func (g *group) add(index uint8) {
	g.list[g.n] = index
	g.n++
}

func (g *group) all() []uint8 { return g.list[:g.n] }

func (s *Scene) entityOf(id rules.ID) *entity {
	if id < 0 || s.index[id] == 0 {
		return nil
	}
	return &s.room[s.index[id]-1]
}

func (s *Scene) lookOf(marker *entity) *rules.Look { return &s.looks[marker.id] }

// key reports whether it carries something, or has a condition of the scenario's.
func (e *entity) key() bool { return uint8(e.carrying)|e.ownConditions != 0 }

// Game returns the scenario's own features of the game, to fill in.
func (s *Scene) Game() []int8 { return restIn[gameRow](s.obs, s.encoder.game, 0) }

// Entity returns the scenario's own features of a model or its unit, to fill in. If it has no row they are not used.
func (s *Scene) Entity(id rules.ID) []int8 {
	if e := s.entityOf(id); e != nil && e.row != 0 {
		return restIn[entityRow](s.obs, s.encoder.entities, int(e.row-1))
	}
	return s.unused[:len(s.encoder.own.Entity)]
}

// Options returns what is on offer, which must not be changed.
func (s *Scene) Options() []Option {
	s.setOut()
	return s.options
}

// Near has a bit for each of the [Scene.Options] that ends at most d from p.
func (s *Scene) Near(p table.Point, d table.Dist) uint32 {
	return s.ends.Closer(p, int64(d)*int64(d)+1)
}

// Seeing keeps those of a set of the [Scene.Options] whose ends have a line of sight to p.
func (s *Scene) Seeing(p table.Point, among uint32) uint32 {
	return scan.Sighted(s.View.Table, p, &s.ends, among)
}

// Option returns the scenario's own features of one of the [Scene.Options], to fill in.
func (s *Scene) Option(i int) []int8 { return restIn[optionRow](s.obs, s.encoder.options, i) }
