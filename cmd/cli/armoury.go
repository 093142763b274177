package cli

import (
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/skirmish/skirmish/configs"
	"github.com/skirmish/skirmish/env/replay"
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/squad"
	"github.com/skirmish/skirmish/rules/warband"
)

// baseGames holds the stock of each set of base rules.
var baseGames = []struct {
	name    string
	armoury func() rules.Armoury
}{
	{"warband", warband.Armoury},
	{"squad", squad.Armoury},
}

// entries describes one part of every base game's stock.
func entries[T, E any](part func(rules.Armoury) []T, describe func(game string, item T) E) []E {
	var list []E
	for _, game := range baseGames {
		for _, item := range part(game.armoury()) {
			list = append(list, describe(game.name, item))
		}
	}
	return list
}

// orEmpty makes JSON say [] rather than null.
func orEmpty(names []string) []string { return append([]string{}, names...) }

// orDash keeps zeros, which mean "none", out of a table.
func orDash[N int | int8 | float64](n N, unit string) string {
	if n == 0 {
		return "-"
	}
	return fmt.Sprint(n) + unit
}

type warriorList []warriorEntry

type warriorEntry struct {
	Game    string         `json:"game"`
	Name    string         `json:"name"`
	Cost    int            `json:"cost"`
	Profile replay.Profile `json:"profile"`
	Save    int8           `json:"save"`
	Traits  []string       `json:"traits"`
	Gear    []string       `json:"gear"`
	Skills  []string       `json:"skills"`
}

func listWarriors() (listing, error) {
	return warriorList(entries(func(a rules.Armoury) []*rules.Card { return a.Warriors }, func(game string, c *rules.Card) warriorEntry {
		return warriorEntry{game, c.Name, c.Cost, replay.Profile(c.Profile), c.Save, orEmpty(c.Traits.Names()), orEmpty(c.Gear), orEmpty(c.Skills)}
	})), nil
}

func (list warriorList) print(w io.Writer) error {
	t := newTable(w, "GAME", "TYPE", "COST", "M", "WS", "BS", "S", "T", "W", "I", "A", "LD", "SAVE", "GEAR; TRAITS")
	for _, e := range list {
		p := e.Profile
		notes := strings.Trim(strings.Join(e.Gear, ", ")+"; "+strings.Join(slices.Compact(slices.Sorted(slices.Values(slices.Concat(e.Traits, e.Skills)))), ", "), "; ")
		t.row(e.Game, e.Name, e.Cost, p.M, p.WS, p.BS, p.S, p.T, p.W, p.I, p.A, p.Ld, configs.Roll(e.Save), notes)
	}
	return t.Flush()
}

type gearList []gearEntry

type gearEntry struct {
	Game string `json:"game"`
	Name string `json:"name"`
	Kind string `json:"kind"`
	Cost int    `json:"cost"`

	Range    float64  `json:"range"`
	Strength int8     `json:"strength"`
	Bonus    int8     `json:"bonus"`
	Pierce   int8     `json:"pierce"`
	Shots    int8     `json:"shots"`
	Save     int8     `json:"save"`
	Rules    []string `json:"rules"`
}

func listGear() (listing, error) {
	return gearList(entries(func(a rules.Armoury) []rules.Gear { return a.Gear }, describeGear)), nil
}

func describeGear(game string, g rules.Gear) gearEntry {
	e := gearEntry{Game: game, Name: g.Name, Kind: "other", Cost: g.Cost, Save: g.Save, Rules: append(orEmpty(g.Traits.Names()), g.Notes...)}
	if w := g.Weapon; w != nil {
		e.Kind, e.Range, e.Strength, e.Bonus, e.Pierce, e.Shots = "melee", w.Range.Inches(), w.Strength, w.Bonus, w.Pierce, w.Shots
		e.Rules = append(e.Rules, w.Rules.Names()...)
		if w.Range > 0 {
			e.Kind = "missile"
		}
	}
	return e
}

func (e gearEntry) strength() string {
	switch {
	case e.Kind == "other":
		return "-"
	case e.Strength != 0:
		return strconv.Itoa(int(e.Strength + e.Bonus))
	case e.Bonus != 0:
		return fmt.Sprintf("user%+d", e.Bonus)
	}
	return "user"
}

func (list gearList) print(w io.Writer) error {
	t := newTable(w, "GAME", "GEAR", "COST", "RANGE", "STRENGTH", "PIERCE", "SHOTS", "SAVE", "RULES")
	for _, e := range list {
		t.row(e.Game, e.Name, e.Cost, orDash(e.Range, `"`), e.strength(), orDash(e.Pierce, ""), orDash(e.Shots, ""),
			configs.Roll(e.Save), strings.Join(e.Rules, ", "))
	}
	return t.Flush()
}

type abilityList []abilityEntry

type abilityEntry struct {
	Name       string   `json:"name"`
	Also       []string `json:"also"`
	Kind       string   `json:"kind"`
	List       string   `json:"list"`
	Cost       int      `json:"cost"`
	Difficulty int      `json:"difficulty"`
	// Needs, if not empty, is what the game lacks for it to have an effect.
	Needs string   `json:"needs"`
	Rules []string `json:"rules"`
}

func listAbilities() (listing, error) {
	return abilityList(entries(func(a rules.Armoury) []rules.Ability { return a.Abilities }, func(_ string, a rules.Ability) abilityEntry {
		return abilityEntry{a.Name, orEmpty(a.Also), a.Kind, a.List, a.Cost, a.Difficulty, a.Needs, warband.Describe(&a)}
	})), nil
}

func (list abilityList) print(w io.Writer) error {
	t := newTable(w, "KIND", "LIST", "ABILITY", "COST", "CAST ON", "RULES")
	for _, e := range list {
		t.row(e.Kind, e.List, e.Name, orDash(e.Cost, ""), orDash(e.Difficulty, "+"), strings.Join(e.Rules, ", "))
	}
	return t.Flush()
}

type presetList []presetEntry

type presetEntry struct {
	Game   string   `json:"game"`
	Name   string   `json:"name"`
	Cost   int      `json:"cost"`
	Rating int      `json:"rating"`
	Models []string `json:"models"`
}

func listPresets() (listing, error) {
	return presetList(entries(func(a rules.Armoury) []rules.Force { return a.Presets }, func(game string, f rules.Force) presetEntry {
		e := presetEntry{Game: game, Name: f.Name, Cost: f.Cost, Rating: f.Rating}
		for _, card := range f.Cards {
			e.Models = append(e.Models, card.Name)
		}
		return e
	})), nil
}

func (list presetList) print(w io.Writer) error {
	t := newTable(w, "GAME", "PRESET", "COST", "RATING", "MODELS")
	for _, e := range list {
		counts, groups := map[string]int{}, []string{}
		for _, name := range e.Models {
			counts[name]++
		}
		for i, name := range e.Models {
			if slices.Index(e.Models, name) == i {
				groups = append(groups, fmt.Sprint(counts[name], " ", name))
			}
		}
		t.row(e.Game, e.Name, e.Cost, orDash(e.Rating, ""), strings.Join(groups, ", "))
	}
	return t.Flush()
}
