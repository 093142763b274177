package warband

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/skirmish/skirmish/configs"
)

var (
	variants = strings.NewReplacer("armor", "armour", "dueling", "duelling", "demon", "daemon", "&", "and", "doublehanded", "twohanded", "2handed", "twohanded")
	article  = regexp.MustCompile(`(?i)^\s*(the|an?)\s+`)
	// plurals are endings, each with its singular. The first that fits applies.
	plurals = [][2]string{
		{"knives", "knife"}, {"staves", "staff"}, {"lves", "lf"}, {"ooves", "oof"}, {"men", "man"}, {"sses", "ss"}, {"ss", "ss"},
		{"y", "ie"}, {"s", ""},
	}
)

// stem is what the right spellings of a name share, whatever their punctuation, number or country. A typo changes it.
func stem(name string) string {
	name = strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsNumber(r) || r == '+' {
			return r
		}
		return -1
	}, variants.Replace(configs.Fold(article.ReplaceAllString(name, ""))))
	for _, ending := range plurals {
		if rest, ok := strings.CutSuffix(name, ending[0]); ok {
			return rest + ending[1]
		}
	}
	return name
}

// choose is [configs.Choose] for names as players write them.
func choose(path, what, name string, known []string) (int, error) {
	if i := slices.Index(known, name); i >= 0 {
		return i, nil
	}
	for _, form := range []func(string) string{configs.Fold, stem} {
		want := form(name)
		if i := slices.IndexFunc(known, func(k string) bool { return form(k) == want }); i >= 0 {
			return i, nil
		}
	}
	return configs.Choose(path, what, name, known)
}

// find returns the ability that goes by a name, among those of a list that are wanted.
func find(path, what, name string, list []ability, wanted func(*ability) bool) (*ability, error) {
	for i := range list {
		if list[i].Name == name && wanted(&list[i]) { // as all the stock data has it
			return &list[i], nil
		}
	}
	var names []string
	var owners []*ability
	for i := range list {
		for _, known := range append([]string{list[i].Name}, list[i].Also...) {
			if wanted(&list[i]) {
				names, owners = append(names, known), append(owners, &list[i])
			}
		}
	}
	i, err := choose(path, what, name, names)
	if err != nil {
		return nil, err
	}
	return owners[i], nil
}

var (
	countBefore = regexp.MustCompile(`(?i)^(?:([1-9])\s*[x×*]\s*|([1-9]|one|two|three)\s+|(?:an?\s+)?(brace|pair)\s+(?:of\s+)?)(.+)$`)
	countAfter  = regexp.MustCompile(`(?i)^(.+?)(?:\s*[x×*]\s*([1-9])|\s*\(\s*(?:[x×]\s*)?([1-9]|brace|pair)\s*[x×]?\s*\)|\s+(brace|pair))$`)
	countWords  = map[string]int{"one": 1, "two": 2, "three": 3, "brace": 2, "pair": 2}
)

// counted splits "2x Sword", "Sword (2)" or "Brace of Pistols" into a name and a number.
func counted(written string) (name string, count int) {
	name, word := strings.TrimSpace(written), "1"
	if m := countBefore.FindStringSubmatch(name); m != nil {
		name, word = m[4], cmp.Or(m[1:4]...)
	} else if m := countAfter.FindStringSubmatch(name); m != nil {
		name, word = m[1], cmp.Or(m[2:]...)
	}
	count, _ = strconv.Atoi(word)
	return name, cmp.Or(count, countWords[configs.Fold(word)])
}

// items returns the gear that one entry of a list stands for: two swords for "2x Sword".
func (a *armoury) items(path, written string) ([]*ability, error) {
	g, err := a.gear(path, written) // "two handed" is no number
	name, count := written, 1
	if err != nil {
		name, count = counted(written)
	}
	if name != written {
		g, err = a.gear(path, name)
	}
	if err != nil {
		return nil, err
	}
	return slices.Repeat([]*ability{g}, g.bought(count)), nil
}

// bought returns how many purchases make so many items. Some weapons are sold as a pair.
func (a *ability) bought(count int) int {
	if a.Grip == "paired" {
		return (count + 1) / 2
	}
	return count
}
