package assassin

import (
	"slices"
	"testing"

	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/dice"
	"github.com/skirmish/skirmish/rules/table"
)

// night is a game on a known table, with its log.
type night struct {
	*game
	t   *testing.T
	log rules.Log
}

// The pieces and models of the posed camp.
const (
	generalsPiece, troopPiece  rules.ID = 0, 1
	trainee, sentry, firstAbed rules.ID = 1, 3, 4
)

func at(x, y float64) table.Point {
	return table.Point{X: table.Dist(x * float64(table.Inch)), Y: table.Dist(y * float64(table.Inch))}
}

func spotAt(x, y float64) *rules.Spot { return &rules.Spot{at(x, y).X, at(x, y).Y} }

func piece(kind string, x, y, width, depth float64) rules.Piece {
	return rules.Piece{Kind: kind, At: spotAt(x, y), Size: spotAt(width, depth)}
}

// posed is a bare camp: the General's tent in the middle, three sleepers in a tent to its north, one sentry, and an
// Assassin with one trainee.
func posed(assassin, watch *rules.Spot) Config {
	c := defaults()
	c.Sentries = 1
	c.Table.Pieces = []rules.Piece{piece("tent", 12, 12, 3, 3), piece("tent", 12, 17, 2, 2)}
	c.Forces = []rules.Warband{
		{Warriors: []rules.Warrior{{Type: "skaven assassin", At: []rules.Spot{*assassin}}, {Type: "night runner"}}},
		{Warriors: []rules.Warrior{{Type: "bretonnian lord"}, {Type: "man-at-arms", At: []rules.Spot{*watch}}, {Type: "man-at-arms", Count: new(3)}}},
	}
	return c
}

// byTheTents puts the Assassin a walk from both tents, and the sentry far from him.
func byTheTents() Config { return posed(spotAt(7, 14), spotAt(22, 2)) }

func start(t *testing.T, c Config, seed uint64) *night {
	t.Helper()
	s, err := New(c)
	if err != nil {
		t.Fatal(err)
	}
	n := &night{game: s.NewGame().(*game), t: t}
	n.Reset(seed, &n.log)
	return n
}

// load sets the next dice, and starts a new log. The test fails unless they are all rolled.
func (n *night) load(faces ...int) {
	n.Dice, n.log = dice.Loaded(faces...), rules.Log{}
	n.t.Cleanup(func() { n.check("every loaded die was rolled", n.Dice.Left() == 0) })
}

func (n *night) act(kind rules.Kind, target rules.ID, to table.Point) {
	n.t.Helper()
	if err := n.Apply(rules.Action{Kind: kind, Target: target, To: to}, &n.log); err != nil {
		n.t.Fatal(err)
	}
}

func (n *night) aim(kind rules.Kind, target rules.ID) {
	n.t.Helper()
	n.act(kind, target, table.Point{})
}

// passUntil takes the passive option until the game is over or done reports true.
func (n *night) passUntil(done func() bool) {
	n.t.Helper()
	for n.ToAct() != rules.Nobody && !done() {
		o := n.Decision.Options[0]
		n.act(o.Kind, o.Target, n.Decision.Zone.Area.Min)
	}
}

func (n *night) passTo(q rules.Question) {
	n.t.Helper()
	if n.passUntil(func() bool { return n.Decision.Question == q }); n.Decision.Question != q {
		n.t.Fatalf("the game ended with no %v decision", q)
	}
}

func (n *night) offered(kind rules.Kind) bool { _, ok := n.Decision.Find(kind); return ok }

func (n *night) rolls(test rules.Test) []rules.Event {
	return slices.DeleteFunc(slices.Clone(n.log.Events), func(e rules.Event) bool { return e.Test != test })
}

func (n *night) count(status rules.Status) int {
	return len(slices.DeleteFunc(slices.Clone(n.Models), func(m rules.Model) bool { return m.Status != status }))
}

func (n *night) view(seat rules.Seat) *rules.View {
	v := new(rules.View)
	n.View(seat, v)
	return v
}

func (n *night) check(claim string, holds bool) {
	n.t.Helper()
	if !holds {
		n.t.Errorf("not so: %s", claim)
	}
}
