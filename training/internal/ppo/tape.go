package ppo

import (
	"reflect"

	"gorgonia.org/gorgonia"
)

// compile returns a function that runs both passes of g on a Gorgonia tape machine.
//
// The machine's RunAll hands the tape to another thread, which is often woken on a core that has a shard already. Its
// Run stays on the caller's, but no method returns the tape to give it, so that is read from the program.
func compile(g *gorgonia.ExprGraph) func() error {
	m := gorgonia.NewTapeMachine(g)
	run, ok := withTape(m.Run, m.Prog())
	if !ok { // a program that imports this package may have chosen a later Gorgonia
		run = m.RunAll
	}
	return func() error {
		m.Reset()
		return run()
	}
}

func withTape[Tape, Program any](run func(Tape) error, p *Program) (func() error, bool) {
	field := reflect.ValueOf(p).Elem().FieldByName("instructions")
	if !field.IsValid() || field.Type() != reflect.TypeFor[Tape]() {
		return nil, false
	}
	tape := *(*Tape)(field.Addr().UnsafePointer())
	return func() error { return run(tape) }, true
}
