package entities

import (
	"fmt"
	"reflect"
	"regexp"
	"strings"
	"unsafe"

	"github.com/skirmish/skirmish/rules/scan"
)

// The rows below are the layout: each field is a feature, named in snake case. A policy reads them by those names, so a
// released one keeps its name and its meaning.
//
// "Own" is the viewing seat's, and "enemy" any other seat's. A gap is from base to base, as Length gives it, and is
// full where there is nothing to measure to. Harm is as the function of that name gives it.

type gameRow struct {
	// The question is one of the base games', or else a code for its name. All are 0 for a seat that waits.
	deploy, charge, move, shoot, fight, intercept, rout, deepStrike, pursue, cast int8
	question                                                                      [4]int8

	ownTurn, setUp, movement, shooting, combat int8
	// mayEnd is the chance that this round is the last, and lastWord is set for the side that closes each round.
	turn, turnsLeft, mayEnd, lastWord int8
	squads, seats, rivalsLeft         int8
	width, depth                      int8
	// rivalScore is the best of the others'.
	score, rivalScore, lead int8
	// These count models. Lost is the share that is out of action, which for the enemy is the worst-hit seat's.
	ownStanding, ownDown, ownWaiting, ownLost, ownEscaped, ownToAct int8
	enemyStanding, enemyDown, enemyWaiting, enemyLost, enemyEscaped int8
	// Shaken is set from a quarter lost, where a warband begins to test for a rout.
	ownShaken, enemyShaken int8
	// leftOut counts the entities that have no row.
	leftOut             int8
	actorWalk, actorRun int8
}

type entityRow struct {
	stateRow
	cardRow
	// holder is 127 if an own model holds it, and -127 if an enemy does.
	carrying, holder, seatScore int8
	// For each side: the gap to its nearest other model, how many are free and near enough to charge here, and how many
	// stand in combat with this.
	ownGap, ownReach, ownContact, enemyGap, enemyReach, enemyContact int8
	// actorSubject is the second model that the question concerns, such as the target of a charge.
	actorGap, actorSubject int8
}

// stateRow is what follows from a model's side, status and conditions, but for acting and the footing.
type stateRow struct {
	present, acting, own, enemy, marker int8
	// placed is set if the seat knows where it is.
	placed int8
	scan.Footing
	// down is half for one who is knocked down.
	down, asleep, fallen, waiting int8
	// Hampered is dazed, bewitched or damaged. Spent has given up its shot this turn.
	hiding, fleeing, engaged, hampered, acted, spent int8
	// condition has the scenario's own: the first three as 127, and the rest as -64.
	condition [3]int8
}

// cardRow is what follows from a card and its wounds, with its gear and abilities as they work out against a common warrior.
type cardRow struct {
	// strength is the share of its wounds that it has left.
	wounds, strength, cost int8
	// sign is a code for the card's tags, or for a marker's kind.
	sign [3]int8
	// speed is how far off it can charge, and gunRange how far it shoots.
	speed, gunRange int8
	// melee and missile are the harm that one model deals, and the frailties the harm that it takes.
	melee, missile, meleeFrailty, missileFrailty int8
	// spell is the harm of its best, and blessing its best chance to cast one that helps.
	spell, blessing        int8
	initiative, leadership int8
	// hero is also an independent character.
	leader, hero, animal, vehicle, fear, token int8
}

type optionRow struct {
	// entity is 1 plus the row that the option concerns, or 0.
	legal, entity int8
	kindRow
	// Any kind without a flag has a code for its name. number is a choice's target, or one that is no entity.
	kind   [3]int8
	number int8
	// These are of the entity: the gap that is left and how much it has closed, the chance of getting there, the harm
	// that each side would do, the chance of putting it out of action, the enemies placed to intercept, and the own
	// models that are already fighting it.
	gap, nearer, arrives, dealt, taken, finishes, interceptors, allies int8
	spotRow
}

// kindRow has attack for a charge, shot, blow or chase.
type kindRow struct{ hold, place, move, run, hide, leave, attack, cast int8 }

// spotRow is what follows from where an option ends.
type spotRow struct {
	// gone is how far that is from the start.
	x, y, gone, edgeGap, centreGap, cover, hidden int8
	// These count the enemies who could charge or shoot there in their turn, and add up the harm. screenedRisk is from
	// those who have the range but not the sight.
	chargers, chargeRisk, shooters, shotRisk, screenedRisk int8
	// shot is the harm of the shot that the option leaves, and nextShot that of one after a turn spent standing there.
	shot, nextShot int8
	// charges counts those whom it could next charge from there. chargeGain is the most harm that it could so do, and
	// chargeCost what it would take back.
	charges, chargeGain, chargeCost int8
	// support counts the friends who are free and near enough to charge there. led is within 6 inches of the leader.
	friendGap, support, led int8
	// The nearest enemy, free neutral model, fallen model and marker, each with how much nearer the option brings it.
	enemyGap, enemyNearer, neutralGap, neutralNearer, fallenGap, fallenNearer, markerGap, markerNearer int8
	// inZone is inside that marker's circle or square. A key enemy carries something, or has a condition of the scenario's.
	inZone, keyGap, keyNearer, tokenGap int8
}

var blocks = [...]struct {
	name     string
	features []string
}{
	{"game", namesOf(reflect.TypeFor[gameRow]())},
	{"entities", namesOf(reflect.TypeFor[entityRow]())},
	{"options", namesOf(reflect.TypeFor[optionRow]())},
}

var hump = regexp.MustCompile(`\B[A-Z]`)

func namesOf(row reflect.Type) (names []string) {
	for field := range row.Fields() {
		name := strings.ToLower(hump.ReplaceAllString(field.Name, "_$0"))
		switch field.Type.Kind() {
		case reflect.Struct:
			names = append(names, namesOf(field.Type)...)
		case reflect.Array:
			for i := range field.Type.Len() {
				names = append(names, fmt.Sprint(name, "_", i))
			}
		default:
			names = append(names, name)
		}
	}
	return names
}

// block locates some rows in an observation.
type block struct{ offset, width int }

// rowIn returns row i of a block as one of the structs above.
func rowIn[Row any](obs []int8, b block, i int) *Row {
	var row Row
	return (*Row)(unsafe.Pointer(unsafe.SliceData(obs[b.offset+i*b.width:][:unsafe.Sizeof(row)])))
}

// restIn returns what follows the struct in row i: the scenario's own features.
func restIn[Row any](obs []int8, b block, i int) []int8 {
	var row Row
	return obs[b.offset+i*b.width:][unsafe.Sizeof(row):b.width:b.width]
}
