package roster

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/warband"
)

var (
	prefix = regexp.MustCompile(`(?i)^((reikland|middenheim|marienburg)(er)?|mercenary|skaven|eshin|hero|promoted|hired)\s*`)
	// advance matches a change to a characteristic, which the written profile has in it already.
	advance = regexp.MustCompile(`(?i)^((([-+]\s*\d|\d\s*[-+])\s*` + anyStat + `)|` + anyStat + `\s*[-+]\s*\d)$`)
	// nothing matches a blank, a price, and the rule on gaining experience that catalogues give everyone.
	nothing = regexp.MustCompile(`(?i)^([^\pL\d]*|none|n/a|free|\d+ ?gc|exp\w* ad\w+|experience|progressions?)$`)
	// qualified matches "Wizard (Soulfire)", "Priest [Healing Hand]" and "Mutation: Spines".
	qualified = regexp.MustCompile(`^([^(\[:]*)(?:[(\[](.*?)[)\]]?|:(.*))$`)
	// label matches a word that only introduces what follows.
	label  = regexp.MustCompile(`(?i)^(mutations?|madd?ness|(serious )?injur(y|ies)|skills?|spells?|magic( user)?|necromancy|chaos rituals|lesser magic|prayers of sigmar|magic of the \w+ \w+)$`)
	caster = regexp.MustCompile(`(?i)wizard|spell|magic|pray|priest`)
	// grudge matches hatred of somebody in particular.
	grudge   = regexp.MustCompile(`(?i)^(?:hat(?:es?|red)|bitter en?mity)\b(?:\W|\b(?:of|all|against)\b)*([\pL\d].*)`)
	easier   = regexp.MustCompile(`^(.+?)\s*[(\[]\s*-\s*([1-5])\s*[)\]]$`)
	measured = regexp.MustCompile(`(?i)^(.+?)\s*[(\[]?\s*(?:d|difficulty )?\d+\s*(?:\+|"|”|''|’’)?\s*[)\]]?$`)
	either   = regexp.MustCompile(`(?i)\s*/\s*|\s+or\s+`)
	countsAs = regexp.MustCompile(`(?i)^(counts? )?as (an? )?`)
	joiner   = regexp.MustCompile(`(?i)\s+(?:and|with)\s+|\s*[&+/]\s*`)
)

const anyStat = `(\pL{1,2}|move(ment)?|weapon ?skill|ballistic ?skill|strength|toughness|wounds?|initiative|attacks?|leadership)`

// splitList cuts text at the commas, semicolons and line ends that are outside brackets.
func splitList(text string) (names []string) {
	depth, start := 0, 0
	for i, r := range text {
		switch {
		case r == '(' || r == '[':
			depth++
		case r == ')' || r == ']':
			depth = max(0, depth-1)
		case depth == 0 && (r == ',' || r == ';' || r == '\n') && len(names) <= maxNames:
			names, start = append(names, text[start:i]), i+1
		}
	}
	return append(names, text[start:])
}

func (r *recruit) readList(list item) error {
	if r.takeEither(list) {
		return r.tally(list)
	}
	for _, name := range splitList(list.text) {
		if err := r.tally(list); err != nil {
			return err
		}
		one := list
		if one.text = strings.TrimSpace(name); len(one.text) > maxLine {
			r.unknown(one)
		} else if err := r.read(one); err != nil {
			return err
		}
	}
	return nil
}

func (r *recruit) tally(it item) error {
	if r.sheet.names++; r.sheet.names > maxNames {
		return faultAt(it.line, "more than the limit of %d names of gear, skills and spells", maxNames)
	}
	return nil
}

// read takes one name, with whatever it has in brackets.
func (r *recruit) read(it item) error {
	if nothing.MatchString(it.text) || advance.MatchString(it.text) || r.take(it.text, it) || r.takeEither(it) {
		return nil
	}
	if m := easier.FindStringSubmatch(it.text); m != nil && r.isSpell(m[1]) {
		by, _ := strconv.Atoi(m[2])
		r.take(m[1], item{line: it.line, list: it.list, count: 1 + by})
		return nil
	}
	if m := measured.FindStringSubmatch(it.text); m != nil && r.isSpell(m[1]) { // its range or difficulty, as a reminder
		r.take(m[1], it)
		return nil
	}
	if m := grudge.FindStringSubmatch(it.text); m != nil {
		r.hate(m[1], it)
		return nil
	}
	if m := qualified.FindStringSubmatch(it.text); m != nil {
		head, inner := strings.TrimSpace(m[1]), strings.TrimSpace(m[2]+m[3])
		if r.takeGlossed(head, inner, it) {
			return nil
		}
		if head == "" || label.MatchString(head) || r.take(head, it) {
			r.casts = r.casts || caster.MatchString(head) && !nothing.MatchString(inner) // an unknown spell is told as such
			return r.readList(item{text: inner, line: it.line, list: it.list})
		}
	}
	if parts := joiner.Split(it.text, -1); !slices.ContainsFunc(parts, func(part string) bool { return !r.knows(part) }) {
		for _, part := range parts {
			r.take(part, it)
		}
		return nil
	}
	r.mad = r.mad || strings.EqualFold(it.text, "madness")
	one := it.counted(it.text)
	if stock, _ := r.glossary.Type(one.text); stock != nil && slices.Contains(stock.Traits, "animal") && r.hero {
		r.sheet.addAnimal(stock, one)
	} else if !it.heading && !label.MatchString(it.text) {
		r.unknown(it)
	}
	return nil
}

// counted returns the item under a name that may have a number, as "2x Wardog" has.
func (it item) counted(name string) item {
	number, rest := splitCount(name)
	count, _ := whole(number)
	it.text, it.count = rest, max(it.count, count)
	return it
}

// takeGlossed takes a name whose brackets say more of the same thing. To read "Mace (Club)" or "Dark Venom (Sword)" as
// a list would give him another weapon, and so another attack.
func (r *recruit) takeGlossed(head, inner string, it item) bool {
	plain := countsAs.ReplaceAllString(inner, "")
	if r.take(material.ReplaceAllString(plain, "$1")+" "+head, it) || // as in "Axe (Gromril)"
		material.MatchString(head) && r.take(material.ReplaceAllString(head, "$1 ")+plain, it) {
		return true
	}
	outer, known := r.glossary.Term(head)
	gloss, _ := r.glossary.Term(plain)
	switch {
	case gloss.Name == "misses next game": // the milder result of that injury
		return r.take(plain, it)
	case gloss.Kind != "melee" && gloss.Kind != "missile":
		return false
	case !known && head != "" && (plain != inner || strings.HasPrefix(it.list, "weapon")):
		r.sheet.note(it.line, "%q plays as a plain %s", tidy(it.text), gloss.Name)
		return r.take(plain, it.counted(head))
	case outer.Name == "hand weapon":
		return r.take(plain, it.counted(head))
	case outer.Kind == gloss.Kind:
		pair := []string{outer.Name, gloss.Name}
		return (outer.Name == gloss.Name || slices.Contains(pair, "hand weapon") || slices.Contains(pair, "two-handed")) && r.take(head, it)
	}
	holds := outer.Name == "tail fighting" || outer.Name == "extra arm"
	return (outer.Kind == "item" || outer.Kind == "skill" && !holds) && r.take(head, it)
}

func (r *recruit) hate(foes string, it item) {
	for _, foe := range joiner.Split(strings.ReplaceAll(foes, ",", "&"), -1) {
		hatred, ok := r.glossary.Hatred(foe)
		if !ok {
			r.sheet.note(it.line, "%q has no effect against %q, a foe whom the game does not know", tidy(it.text), tidy(trimBracket(foe)))
			continue
		}
		if r.learn(hatred.Name); !slices.ContainsFunc(r.sheet.defined, func(a rules.Ability) bool { return a.Name == hatred.Name }) {
			r.sheet.defined = append(r.sheet.defined, hatred)
		}
	}
}

// trimBracket takes off a closing bracket that has lost its fellow.
func trimBracket(text string) string {
	if strings.ContainsAny(text, "([") {
		return text
	}
	return strings.TrimRight(text, ")]")
}

// takeEither takes one item that is written with several of its names, as in "Club, Mace or Hammer".
func (r *recruit) takeEither(it item) bool {
	if len(it.text) > maxLine || !either.MatchString(it.text) {
		return false
	}
	names := either.Split(strings.ReplaceAll(it.text, ",", "/"), -1)
	first, _ := r.glossary.Term(names[0])
	for _, name := range names[1:] {
		if term, _ := r.glossary.Term(name); term.Name != first.Name || stem(name) == stem(names[0]) {
			return false
		}
	}
	return r.take(names[0], it)
}

func (r *recruit) knows(name string) bool {
	_, ok := r.glossary.Term(name)
	return ok
}

func (r *recruit) isSpell(name string) bool {
	term, _ := r.glossary.Term(name)
	return term.Kind == "spell" || term.Kind == "prayer"
}

func (r *recruit) unknown(it item) {
	name, _ := splitTitle(tidy(it.text))
	suggestion, _ := r.glossary.Suggest(name)
	r.sheet.note(it.line, "%q is unknown, and has no effect%s", tidy(it.text), didYouMean(suggestion, "see skirmish list gear and abilities, or define it"))
}

// take gives him what a name stands for, if it is known.
func (r *recruit) take(name string, it item) bool {
	term, ok := r.glossary.Term(name)
	if !ok {
		return false
	}
	if term.Needs != "" {
		r.sheet.note(it.line, "%q has no effect, since the game has no %s", term.Name, term.Needs)
	}
	e, count := &r.entry, min(max(it.count, 1), maxListed+1)
	list, listed := r.listed[term.Name]
	if !listed {
		r.listed[term.Name] = it.list
	}
	switch {
	case listed && list != it.list && (term.Kind == "skill" || r.isSpell(name)): // as a claw under both weapons and rules
	case r.isSpell(name): // a number before it is the roll that learns it
		r.casts, r.prays = true, r.prays || term.Kind == "prayer"
		e.Spells = append(e.Spells, slices.Repeat([]string{term.Name}, count)...)
	case !term.Stacks:
		r.learn(term.Name)
	case term.Kind == "skill":
		e.Skills = append(e.Skills, slices.Repeat([]string{term.Name}, count*term.Count)...)
	default:
		r.armed = r.armed || term.Kind == "melee"
		e.Gear = append(e.Gear, slices.Repeat([]string{term.Name}, count*term.Count)...)
	}
	return true
}

func (r *recruit) learn(skill string) {
	if !slices.Contains(r.entry.Skills, skill) {
		r.entry.Skills = append(r.entry.Skills, skill)
	}
}

// addAnimal fields a wardog that is listed among a hero's gear.
func (s *sheet) addAnimal(stock *warband.Type, it item) {
	animal := warrior{line: it.line, name: it.text, kind: stock.Name, count: strconv.Itoa(max(it.count, 1))}
	for i, value := range stock.Profile {
		animal.stats[i] = strconv.Itoa(value)
	}
	s.warriors = append(s.warriors, animal)
}
