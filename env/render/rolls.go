package render

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/skirmish/skirmish/env/internal/plain"
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

var (
	hitWords   = rules.TestWords{Passed: "hits {target}", Failed: "misses {target}"}
	woundWords = rules.TestWords{Passed: "wounds {target}", Failed: "fails to wound {target}"}
	// baseTests words the rolls of both base games.
	baseTests = map[rules.Test]rules.TestWords{
		rules.MeleeHit: hitWords, rules.ShootHit: hitWords, rules.Wound: woundWords, "wound_on_four": woundWords, "explosion_wound": woundWords,

		rules.Critical:   {Rolled: "the hit is critical"},
		rules.Save:       {Passed: "the save is made", Failed: "the save fails"},
		rules.Injury:     {Rolled: "the injury die shows {dice}"},
		rules.ParryTest:  {Passed: "the blow is parried", Failed: "the parry fails"},
		rules.Leadership: {Passed: "passes a Leadership test", Failed: "fails a Leadership test"},
		rules.Initiative: {Passed: "passes an Initiative test", Failed: "fails an Initiative test"},
		rules.Scatter:    {Passed: "lands on the mark", Failed: "misses the mark", Rolled: "rolls {dice} for the distance"},
		rules.Flee:       {Rolled: "rolls {dice} to flee"},

		"helmet":          {Passed: "the helmet holds", Failed: "the helmet is no help"},
		"dodge":           {Passed: "the hit is dodged", Failed: "the dodge fails"},
		"charm":           {Passed: "the charm turns the hit", Failed: "the charm fails"},
		"ward":            {Passed: "the ward holds", Failed: "the ward fails"},
		"poison_critical": {Passed: "the wound may be critical", Failed: "the wound is not critical"},
		"victim":          {Rolled: "picks {target} at random"},
		"casting":         {Passed: "the spell works", Failed: "the spell fails"},
		"resist":          {Passed: "withstands it", Failed: "fails to withstand it"},
		"strength":        {Passed: "passes a Strength test", Failed: "fails a Strength test"},
		"hits":            {Rolled: "rolls {dice} for the number of hits"},
		"old_wound":       {Passed: "is not troubled by an old wound", Failed: "is laid up by an old wound"},
		"strike_order":    {Rolled: "rolls {dice} to strike first"},

		"difficult_terrain":  {Rolled: "rolls {dice} for difficult ground"},
		"fleet":              {Rolled: "rolls {dice} to move further"},
		"partial_hit":        {Passed: "catches {target} at the blast's edge", Failed: "just misses {target}"},
		"penetration":        {Passed: "damages {target}", Failed: "fails to damage {target}"},
		"glancing_damage":    {Rolled: "the glancing hit's die shows {dice}"},
		"penetrating_damage": {Rolled: "the penetrating hit's die shows {dice}"},
		"explosion":          {Rolled: "the blast reaches {dice} inches"},
		"advance":            {Passed: "catches {target}", Failed: "fails to catch {target}"},
		"reserve":            {Passed: "is called from reserve", Failed: "stays in reserve"},
		"game_length":        {Passed: "the game goes on", Failed: "the game ends"},
	}
	// unsummed holds the rolls whose dice are not added up.
	unsummed = map[rules.Test]bool{"difficult_terrain": true, "exploration": true}
)

func (a *account) testWords(e *rules.Event) rules.TestWords {
	own, base, name := a.view.Vocabulary.OrEmpty().Tests[e.Test], baseTests[e.Test], spaced(string(e.Test))
	plainly := rules.TestWords{Passed: "passes a roll for " + name, Failed: "fails a roll for " + name, Rolled: "rolls {dice} for " + name}
	if e.Model == rules.None {
		name = "the roll for " + name
		plainly = rules.TestWords{Passed: name + " is passed", Failed: name + " is failed", Rolled: name + " is {dice}"}
	}
	return rules.TestWords{
		Passed: cmp.Or(plain.Text(own.Passed), base.Passed, plainly.Passed),
		Failed: cmp.Or(plain.Text(own.Failed), base.Failed, plainly.Failed),
		Rolled: cmp.Or(plain.Text(own.Rolled), base.Rolled, plainly.Rolled),
	}
}

// run is the like rolls that the last clause tells.
type run struct {
	first rules.Event
	words rules.TestWords
	// lead goes before the phrase, and target stands for {target}. It is empty if the sentence has named him.
	lead, target  string
	dice          []string
	count, passes int
	// opens is set if the clause begins its sentence.
	opens bool
}

func (r *run) takes(e *rules.Event) bool {
	f := &r.first
	return r.count > 0 && e.Test == f.Test && e.Model == f.Model && e.Target == f.Target && e.Need == f.Need && len(e.Dice) == len(f.Dice)
}

func (r *run) add(e *rules.Event) {
	dice := make([]string, len(e.Dice))
	for i, die := range e.Dice {
		dice[i] = strconv.Itoa(die)
	}
	if !unsummed[e.Test] {
		dice = []string{strings.Join(dice, "+")}
	}
	if r.dice, r.count = append(r.dice, dice...), r.count+1; e.Passed {
		r.passes++
	}
}

// phrase returns what the rolls come to, and the dice if that does not give them.
func (r *run) phrase() (words, dice string) {
	dice = " (" + strings.Join(r.dice, ", ")
	switch {
	case r.first.Need == 0:
		words = r.words.Rolled
	case r.passes == 0:
		words = r.words.Failed + times(r.count)
	case r.passes == r.count:
		words = r.words.Passed + times(r.count)
	default:
		words = fmt.Sprintf("%s%s out of %d", r.words.Passed, cmp.Or(times(r.passes), " once"), r.count)
	}
	if r.first.Need != 0 {
		dice += fmt.Sprint(", needing ", r.first.Need)
	}
	if dice += ")"; strings.Contains(words, "{dice}") {
		dice = ""
	}
	if len(r.dice) > 1 {
		words = strings.Replace(words, "die shows", "dice show", 1)
	}
	return strings.NewReplacer(" {target}", r.target, "{dice}", List(r.dice)).Replace(words), dice
}

func (r *run) String() string {
	words, dice := r.phrase()
	if r.opens && r.lead == "" {
		words = capitalise(words)
	}
	return r.lead + words + dice
}

func times(n int) string {
	if n > 2 {
		return fmt.Sprintf(" %d times", n)
	}
	return [...]string{"", "", " twice"}[n]
}

func (a *account) roll(e *rules.Event) {
	switch {
	case e.Test == rules.RollOff:
		a.rollOff(e)
	case e.Test == rules.Scatter && len(e.Dice) == 1 && e.Need == 0 && e.Model != rules.None:
		a.deed(e.Model, heads+compass(table.Angle(e.Dice[0])))
	case a.rolls.takes(e):
		a.rolls.add(e)
		a.last().end().text, a.last().phrase = a.rolls.String(), ""
	default:
		a.newRoll(e)
	}
}

// heads begins the phrase for a random direction.
const heads = "heads "

func (a *account) newRoll(e *rules.Event) {
	r := run{first: *e, words: a.testWords(e)}
	r.add(e)
	words, _ := r.phrase()
	aside := strings.HasPrefix(words, "the ") // it has a subject of its own
	joins := a.open && !a.settled && (e.Model == a.subject && e.Model != rules.None || aside && a.concerns(e.Model))
	if e.Target != rules.None && (!joins || !a.concerns(e.Target) || aside) {
		r.target = " " + a.name(e.Target)
	}
	words, dice := r.phrase()
	switch {
	case joins:
		stop := ","
		if (a.object != rules.None || aside) && len(a.last().clauses) == 1 && !a.last().end().roll {
			stop = ":"
		}
		if a.clause(clause{stop, r.String(), true}); e.Target != rules.None && e.Model == a.subject {
			a.object = e.Target
		}
	case !aside && e.Model != rules.None && e.Need != 0 && !e.Passed && a.echo(words, a.name(e.Model)+dice):
		return
	default:
		switch {
		case aside && e.Model != rules.None:
			r.lead = "For " + a.name(e.Model) + ", "
		case e.Model != rules.None:
			r.lead = a.name(e.Model) + " "
		case !aside:
			r.lead = "It "
		}
		r.opens = true
		a.sentence(e.Model, e.Target, r.String())
		if a.last().end().roll, a.last().phrase = true, words; aside && e.Model != rules.None {
			a.subject, a.object = rules.None, e.Model // what he does next needs his name
		}
	}
	a.rolls = r
}

// rollOff names the sides, unless it is the second round of one among more than two.
func (a *account) rollOff(e *rules.Event) {
	dice := make([]string, len(e.Dice))
	for i, die := range e.Dice {
		if dice[i] = strconv.Itoa(die); len(e.Dice) == len(a.sides) {
			dice[i] += " for " + a.sides[i]
		}
	}
	a.sentence(rules.None, rules.None, "The roll-off is "+List(dice))
}
