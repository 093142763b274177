package envtest

import (
	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/env/encode"
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

// The toy's actions. Shots follow at each seat after the actor's.
const (
	hold = iota
	walk
	run
	retreat
	shoot
)

// Sprinter always runs for the finish, and so beats a random player in most games of [Toy].
func Sprinter() env.Agent { return env.AgentFunc(func(*env.Decision) int { return run }) }

type encoder struct{}

func (encoder) Layout() []encode.Field {
	return []encode.Field{
		{Name: "clock", Shape: []int{2}, Features: []string{"turn", "to_act"}},
		{Name: "seats", Offset: 2, Shape: []int{rules.MaxSeats, 4}, Features: []string{"standing", "x", "sleeper_x", "sleeper_y"}},
	}
}

func (encoder) Actions() []string {
	return []string{"hold", "walk", "run", "retreat", "shoot_1", "shoot_2", "shoot_3"}
}

func (encoder) Encode(v *rules.View, obs []int8, menu []rules.Action) {
	clear(menu)
	for _, o := range v.Decision.Options {
		a := rules.Action{Kind: o.Kind, Target: o.Target}
		switch o.Kind {
		case rules.Hold:
			menu[hold] = a
		case rules.Move:
			menu[retreat] = a
			a.To.X = side
			menu[walk] = a
		case rules.Run:
			a.To.X = side
			menu[run] = a
		default:
			menu[shoot+(int(o.Target)-int(v.Seat)+v.Seats)%v.Seats-1] = a
		}
	}
	if obs == nil {
		return
	}
	clear(obs)
	obs[0], obs[1] = int8(12*v.Turn), flag(v.Decision.Seat == v.Seat)
	for slot := range v.Seats {
		seat := (int(v.Seat) + slot) % v.Seats
		m, sleeper, features := &v.Models[seat], &v.Models[v.Seats+seat], obs[2+4*slot:]
		features[0], features[1], features[2], features[3] = flag(m.OnTable()), scale(m.At.X), scale(sleeper.At.X), scale(sleeper.At.Y)
	}
}

func flag(set bool) int8 {
	if set {
		return 127
	}
	return 0
}

func scale(d table.Dist) int8 { return int8(d * 127 / side) }
