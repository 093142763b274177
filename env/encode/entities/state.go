package entities

import (
	"github.com/skirmish/skirmish/rules"
)

// A role is what an entity is to the seat.
type role uint8

const (
	// Friends include the seat's tokens, and neutrals are held by nobody.
	friends role = iota
	enemies
	neutrals
	fallen
	markers
	tokens
	sleepers
	// Keys are enemies too.
	keys
	// Bystanders are the actor, and all that is no place to go.
	bystanders
	roles
)

// A state is what follows from a model's side, status and conditions.
type state struct {
	stateRow
	role role
	// ownConditions are the scenario's that its model, or any of its unit, is in.
	ownConditions uint8
	// free is set if it could charge or shoot in its next turn.
	free, standing bool
}

const (
	ownConditions = rules.OwnCondition<<rules.MaxOwnConditions - rules.OwnCondition
	hampering     = rules.Dazed | rules.Immobilised | rules.Shaken | rules.Stalled | rules.Stupefied | rules.Snared | rules.Cursed
	spending      = rules.Ran | rules.Charged | rules.FailedCharge | rules.Rallied
	// telling holds the conditions that a state depends on.
	telling = ownConditions | hampering | spending | rules.Hiding | rules.Fleeing | rules.Engaged | rules.Acted
)

// A stateKey packs all that a state is worked out from.
type stateKey uint64

func newStateKey(viewer, seat rules.Seat, status rules.Status, c rules.Condition) stateKey {
	return stateKey(c&telling) | stateKey(uint8(seat))<<32 | stateKey(status)<<40 | stateKey(viewer)<<48
}

func (k stateKey) state() state {
	c, seat, status, viewer := rules.Condition(k), rules.Seat(k>>32), rules.Status(k>>40), rules.Seat(k>>48)
	own, has := seat == viewer, func(some rules.Condition) int8 { return Flag(c&some != 0) }
	st := state{
		stateRow: stateRow{
			present: full, own: Flag(own), enemy: Flag(!own && seat != rules.Nobody), placed: Flag(status <= rules.Fallen),
			down:   Flag(status == rules.KnockedDown)/2 + Flag(status == rules.Stunned),
			asleep: Flag(status == rules.Asleep), fallen: Flag(status == rules.Fallen), waiting: Flag(status == rules.Reserve),
			hiding: has(rules.Hiding), fleeing: has(rules.Fleeing), engaged: has(rules.Engaged), hampered: has(hampering),
			acted: has(rules.Acted), spent: has(spending),
		},
		ownConditions: uint8(c & ownConditions), standing: status == rules.Standing,
		free: status == rules.Standing && c&(rules.Engaged|rules.Fleeing|rules.Snared) == 0,
	}
	for i := range st.condition {
		st.condition[i] = has(rules.OwnCondition<<i) - 64&has(rules.OwnCondition<<(i+len(st.condition)))
	}
	switch {
	case status > rules.Fallen, status == rules.Asleep && own:
		st.role = bystanders
	case status == rules.Fallen:
		st.role = fallen
	case status == rules.Asleep:
		st.role = sleepers
	case own:
		st.role = friends
	case seat == rules.Nobody:
		st.role = neutrals
	default:
		st.role = enemies
	}
	return st
}

func (k stateKey) hash() uint64 { return uint64(k) * golden }

// stateOf is k.state, remembered. It is valid until the next call.
func (o *odds) stateOf(k stateKey) *state {
	st := o.states.find(k, k.hash())
	if st == nil {
		st = o.states.add(k, k.hash())
		*st = k.state()
	}
	return st
}

// A tally counts a seat's models, in a byte for each of the kinds below.
type tally uint64

const (
	standing = iota * 8
	toAct
	down
	waiting
	lost
	escaped
	enlisted
)

func (t tally) count(kind int) int { return int(uint8(t >> kind)) }

// tallies has what one model adds, by its status and by whether it has acted or is in combat.
var tallies = func() (t [16][2]tally) {
	for status := range rules.Unknown + 1 {
		t[status] = [2]tally{1 << enlisted, 1 << enlisted}
	}
	for status, kind := range map[rules.Status]int{
		rules.Standing: standing, rules.KnockedDown: down, rules.Stunned: down, rules.Asleep: waiting, rules.Reserve: waiting,
		rules.Unknown: waiting, rules.OutOfAction: lost, rules.Escaped: escaped,
	} {
		t[status][0] += 1 << kind
		t[status][1] += 1 << kind
	}
	t[rules.Standing][0] += 1 << toAct
	t[rules.Absent] = [2]tally{}
	return t
}()
