package roster

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/skirmish/skirmish/configs"
	"github.com/skirmish/skirmish/rules"
)

var (
	statNames = [...]string{"M", "WS", "BS", "S", "T", "W", "I", "A", "Ld"}
	statWords = [...]string{"movement", "weaponskill", "ballisticskill", "strength", "toughness", "wounds", "initiative", "attacks", "leadership"}
	// statRanges are those that a config takes.
	statRanges = [...][2]int{{1, 12}, {0, 10}, {0, 10}, {1, 10}, {1, 10}, {1, 10}, {1, 10}, {1, 10}, {1, 10}}

	// labelled matches one part of a stat line, such as "WS4", "S3(4)", "M 2D6" or "Sv: 5+".
	labelled   = regexp.MustCompile(`(?i)(ld|[a-z]*?)\s*[:=]?\s*((?:d\d|[-+–—\d])(?:d\d|[-+\d."”″'*/]|\s*\([^()]*\)|\s*\[[^\[\]]*\]| \+ ?\d\b)*)`)
	plainStat  = regexp.MustCompile(`^(\d+)(\.0)?\s*("|”|″|'')?$`)
	rolledStat = regexp.MustCompile(`(?i)^(\d?)d(\d)(?:\s*\+\s*(\d))?`)
	firstDigit = regexp.MustCompile(`^\d+`)
	noStat     = regexp.MustCompile(`(?i)^([-–—]+|none)$`)
)

func statIndex(label string) int {
	label = configs.Fold(label)
	return max(slices.Index(statWords[:], label), slices.IndexFunc(statNames[:], func(name string) bool { return strings.EqualFold(name, label) }))
}

// readStats reads a line such as "M4, WS4, BS3, S3(4), T3, W1, I3, A1, Ld7, Sv5+", or a record with those keys.
func readStats(n *node) (stats [len(statNames)]string, save string) {
	if n == nil {
		return stats, ""
	}
	line, parts := n.text, [][2]string{}
	for _, m := range n.members {
		if m.key != "" {
			parts = append(parts, [2]string{m.key, m.text})
		} else if len(line) < maxLine {
			line += m.text + ","
		}
	}
	var inOrder []string
	for _, m := range labelled.FindAllStringSubmatch(line[:min(len(line), maxLine)], -1) {
		parts, inOrder = append(parts, [2]string{m[1], m[2]}), append(inOrder, m[2])
	}
	misplaced := 0
	for place, part := range parts {
		if i := statIndex(part[0]); i >= 0 {
			if stats[i] = cmp.Or(stats[i], part[1]); i != place {
				misplaced++
			}
		} else if slices.Contains([]string{"sv", "save", "as"}, configs.Fold(part[0])) {
			save = part[1]
		}
	}
	// The generator reads by position alone, so a line with a wrong label, or with none, passes for sound.
	if extra := len(inOrder) - len(stats); slices.Contains(stats[:], "") && misplaced <= 1 && (extra == 1 || extra == 0 && save == "") {
		return [len(stats)]string(inOrder), strings.Join(inOrder[len(stats):], "")
	}
	return stats, save
}

// whole reads a number that is not negative, as 3 or 3.0.
func whole(text string) (n int, ok bool) {
	var small uint32
	ok = configs.Scan(text, &small) == nil
	return int(min(small, 1<<20)), ok
}

// profile returns a warrior's characteristics. His type, if he has one, gives those that are not written.
func (s *sheet) profile(w *warrior, usual *[len(statNames)]int) (*rules.Characteristics, error) {
	var values [len(statNames)]int
	for i, text := range w.stats {
		value, exact, ok := readStat(text)
		switch {
		case !ok && usual == nil:
			return nil, faultAt(w.line, "%q is of no known type, and has no %s that can be read (write all of M, WS, BS, S, T, W, I, A and Ld)", w.title(), statNames[i])
		case !ok && w.stats == [len(statNames)]string{}:
			values[i] = usual[i]
			s.note(w.line, "%q has no stats, so plays with those of his type", w.title())
		case !ok:
			values[i] = usual[i]
			s.note(w.line, "%q has no %s that can be read, so plays with %[2]s%d", w.title(), statNames[i], values[i])
		default:
			if values[i] = min(max(value, statRanges[i][0]), statRanges[i][1]); !exact || values[i] != value {
				s.note(w.line, "%q plays as %s%d", statNames[i]+tidy(text), statNames[i], values[i])
			}
		}
	}
	v := &values
	return &rules.Characteristics{M: &v[0], WS: &v[1], BS: &v[2], S: &v[3], T: &v[4], W: &v[5], I: &v[6], A: &v[7], Ld: &v[8]}, nil
}

// readStat takes the average of a roll. Of "3(4)" or "3+1" it takes the 3, since the rest comes of gear or a skill.
func readStat(text string) (value int, exact, ok bool) {
	if m := rolledStat.FindStringSubmatch(text); m != nil {
		dice, _ := strconv.Atoi(cmp.Or(m[1], "1"))
		sides, _ := strconv.Atoi(m[2])
		bonus, _ := strconv.Atoi(m[3])
		return (dice*(sides+1)+1)/2 + bonus, false, true
	}
	if noStat.MatchString(text) {
		return 0, true, true
	}
	value, ok = whole(firstDigit.FindString(text))
	return value, plainStat.MatchString(text), ok
}

// settleSave makes an entry's save the written one, which may follow a house rule. Where none is written, his armour decides.
func (s *sheet) settleSave(w *warrior, entry *rules.Warrior, saveOf func(rules.Warrior) int) {
	worn := saveOf(*entry)
	written, ok := whole(firstDigit.FindString(w.save))
	switch {
	case w.save == "" || ok && written == worn:
		return
	case noStat.MatchString(w.save) || ok && (written == 0 || written >= rules.NoSave):
		if worn != 0 {
			s.note(w.line, "%q has no save written, but plays with the %v of his armour", w.title(), configs.Roll(worn))
		}
		return
	}
	// An entry's save leaves out what a shield adds.
	for _, save := range []configs.Roll{2, 3, 4, 5, 6, 0} {
		trial := *entry
		if trial.Save = &save; ok && saveOf(trial) == written {
			entry.Save = &save
			return
		}
	}
	s.note(w.line, "%q cannot be used, so %q has the save of his armour (write it like Sv5+)", "Sv"+tidy(w.save), w.title())
}
