// Package roster reads the Mordheim rosters that players keep: Labernator's YAML and JSON, BattleScribe's .ros and
// .rosz, and New Recruit's JSON.
//
// A roster is trusted where a config is checked. Every model plays, with the profile that is written for it, and
// whatever cannot be honoured is told in a note. No name is ever guessed at.
package roster

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/skirmish/skirmish/configs"
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/warband"
)

// ErrOther says that a file is well formed, but in none of the rosters' formats.
var ErrOther = errors.New("not a Labernator, BattleScribe or New Recruit roster")

const (
	maxName    = 60   // characters of a warrior's name, as in a config
	maxLine    = 300  // bytes of a stat line, or of one name with its brackets
	maxNames   = 2000 // of gear, skills and spells; the largest veteran warband has about 400
	maxCounted = 100  // models, when there are too many
)

// A sheet is a roster in its author's words, whatever its format.
type sheet struct {
	name, faction string
	warriors      []warrior
	notes         []note
	noted         map[string]bool
	// defined holds the abilities that the stock lacks, but that can be made for it.
	defined []rules.Ability
	// names counts those that have been looked up.
	names int
}

// A warrior is a hero, or a group of henchmen.
type warrior struct {
	line       int
	name, kind string
	// The numbers are still text. Any may be empty.
	count, experience, cost, save string
	stats                         [len(statNames)]string
	hero, henchman                bool
	// has holds his gear, skills and spells, which rosters mix freely.
	has []item
}

// An item is one name, or several with commas between.
type item struct {
	text string
	line int
	// list is the key that it is under, if any.
	list string
	// count, if above 1, is how many he has.
	count int
	// heading says that the name may be no more than a heading for the items that follow.
	heading bool
}

type note struct {
	line int
	text string
}

func (s *sheet) note(line int, format string, args ...any) {
	if s.noted == nil {
		s.noted = map[string]bool{}
	}
	if text := fmt.Sprintf(format, args...); !s.noted[configs.Fold(text)] && len(s.notes) < 2*maxNames {
		s.notes, s.noted[configs.Fold(text)] = append(s.notes, note{line, text}), true
	}
}

func faultAt(line int, format string, args ...any) error {
	return &configs.Error{Line: line, Cause: fmt.Sprintf(format, args...)}
}

// Read returns a roster as an entry of a config's forces, and a line for each thing in it that will have no effect.
// Those lines and its errors call the file source. An error is [ErrOther] or a [*configs.Error].
func Read(source string, data []byte, glossary *warband.Glossary) (force rules.Warband, notes []string, err error) {
	s, err := readSheet(data)
	if err == nil {
		force, err = s.muster(glossary)
	}
	if fault, ok := errors.AsType[*configs.Error](err); ok {
		fault.Source = source
	}
	if err != nil {
		return rules.Warband{}, nil, err
	}
	slices.SortStableFunc(s.notes, func(a, b note) int { return cmp.Compare(a.line, b.line) })
	for _, n := range s.notes {
		notes = append(notes, (&configs.Error{Source: source, Line: n.line, Cause: n.text}).Error())
	}
	return force, notes, nil
}

func readSheet(data []byte) (*sheet, error) {
	root, err := parse(data)
	switch {
	case err != nil:
		return nil, err
	case len(root.members) == 0 && root.text == "":
		return nil, faultAt(0, "the file is empty")
	case root.has("roster"):
		return readBattleScribe(root.get("roster"))
	case root.has(heroKeys...) || root.has(henchmanKeys...):
		return readLabernatorYAML(root)
	case isLabernatorJSON(root):
		return readLabernatorJSON(root), nil
	}
	return nil, ErrOther
}

func (w *warrior) title() string { return cmp.Or(tidy(w.name), tidy(w.kind), "Warrior") }

// tidy makes text fit for a name: one short line, with nothing that could drive a terminal.
func tidy(text string) string {
	words := strings.FieldsFunc(text, func(r rune) bool {
		return unicode.IsSpace(r) || unicode.IsControl(r) || unicode.In(r, unicode.Bidi_Control, unicode.Noncharacter_Code_Point) || r == unicode.ReplacementChar
	})
	name := []rune(strings.Join(words, " "))
	if len(name) > maxName {
		name = append(name[:maxName-1], '…')
	}
	return string(name)
}
