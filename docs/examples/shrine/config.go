package main

import (
	"github.com/skirmish/skirmish/configs"
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/board"
	"github.com/skirmish/skirmish/rules/table"
	"github.com/skirmish/skirmish/rules/warband"
)

const name = "shrine"

var seats = []string{"south", "north"}

// config holds the settings. The loader holds a user's file to the tags.
type config struct {
	TurnLimit int             `yaml:"turn_limit" min:"1" max:"100" doc:"Rounds before the favour is counted as it stands."`
	Favour    int             `yaml:"favour" min:"1" max:"20" doc:"The favour that wins at once."`
	Table     rules.Terrain   `yaml:"table"`
	Define    []rules.Ability `yaml:"define,omitempty" max:"100" doc:"Gear, skills and spells that the forces may name."`
	Forces    []rules.Warband `yaml:"forces" min:"2" max:"2" doc:"The warbands of south and north."`
}

// Reconcile refuses settings that would have no effect.
func (c *config) Reconcile(given configs.Given) error { return c.Table.Unused(given, false) }

// setup is a checked config. All games share it, so nothing changes it.
type setup struct {
	config
	ground  *table.Table
	rosters []*warband.Roster
	// keepClear is the ground that drawn terrain must leave free.
	keepClear []table.Box
}

func newRules(c config) (rules.Scenario, error) {
	ground, tableFault := board.NewTable(c.Table)
	rosters, forceFault := warband.MusterAll(c.Forces, warband.Mordheim, c.Define...)
	if err := configs.Join(tableFault, forceFault); err != nil {
		return nil, err
	}
	posed, err := warband.CheckPoses(ground, rosters...)
	sanctum := table.BoxAt(ground.Bounds().Centre(), 2*sanctumRadius, 2*sanctumRadius)
	return &setup{c, ground, rosters, append(posed, sanctum)}, err
}

func (s *setup) Name() string          { return name }
func (s *setup) Revision() int         { return 1 }
func (s *setup) Seats() []string       { return seats }
func (s *setup) Forces() []rules.Force { return warband.Forces(s.rosters...) }
func (s *setup) NewGame() rules.Game   { return &game{setup: s} }
