package roster

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

var (
	heroKeys     = []string{"heros", "heroes", "hiredswords"}
	henchmanKeys = []string{"henchmen", "henchman"}
	// listKeys hold a warrior's names. The generator knows only some, but these files are typed by hand.
	listKeys = []string{
		"weapons", "weapon", "armour", "armor", "equipment", "wargear", "gear", "rules", "specialrules", "skills", "spells",
		"prayers", "mutations", "injuries",
	}
	// flags are the keys that stand for a special rule.
	flags = [][2]string{{"hiredsword", hiredSword}, {"dramatispersonae", hiredSword}, {"large", "large"}, {"attackanimal", "animal"}, {"animal", "animal"}}
	// otherKeys are read one by one, or matter only between battles.
	otherKeys = []string{"hero", "group", "stats", "skilllists", "warbandaddition", "slowwitted", "mount", "notes", "<<"}

	experienceTag = regexp.MustCompile(`(?i)\[\s*(?:e?xp\W*)?(\d+)\s*(?:e?xp)?\s*\]|\(\s*(\d+)\s*e?xp\s*\)|\b(\d+)\s*e?xp$`)
	lastBrackets  = regexp.MustCompile(`^(.*?)\(((?:[^()]|\([^()]*\))*)\)([^()]*)$`)
	countFirst    = regexp.MustCompile(`(?i)^(?:(\d+)\s*(?:[x×]\s|×)|(\d+)x|(\d+))\s*(.*)$`)
	countLast     = regexp.MustCompile(`(?i)^(.*?)[\s,]+[x×]?\s*(\d+)\s*[x×]?$`)
)

// readLabernatorYAML reads lines such as "hero: Ulla (Witch Hunter) [8XP]" and "group: The Penitent (2 Flagellants) [0XP]".
func readLabernatorYAML(root *node) (*sheet, error) {
	s := new(sheet)
	s.name, s.faction = splitTitle(root.str("warband", "name"))
	for _, section := range root.members {
		hero, henchman := slices.Contains(heroKeys, section.key), slices.Contains(henchmanKeys, section.key)
		entries := section.members
		if section.text != "" && (hero || henchman) && !noStat.MatchString(section.text) {
			entries = []*node{section}
		}
		if section.has("stats") { // a lone warrior, with no dash before him
			entries = []*node{section}
		}
		for _, entry := range entries {
			if hero || henchman {
				if err := s.addTyped(entry, hero); err != nil {
					return nil, err
				}
			} else if entry.has("stats") {
				s.note(entry.line, "warriors under %q do not play (move them under heros or henchmen)", section.key)
			}
		}
	}
	return s, nil
}

func (s *sheet) addTyped(entry *node, hero bool) error {
	if entry.text == "" && entry.members == nil {
		return nil
	}
	title := entry.str("hero", "group")
	if title == "" {
		return faultAt(entry.line, `expected a line such as "- hero: Name (Type) [0XP]" or "- group: Name (3 Type) [0XP]"`)
	}
	w := warrior{line: entry.line, hero: hero || entry.has("hero"), henchman: !hero && entry.has("group")}
	if m := experienceTag.FindStringSubmatch(title); m != nil {
		w.experience, title = m[1]+m[2]+m[3], strings.Replace(title, m[0], "", 1)
	}
	if w.name, w.kind = splitTitle(title); w.kind == "" {
		w.name, w.kind = "", w.name
	}
	if w.count, w.kind = splitCount(w.kind); w.count == "" && entry.has("group") {
		if w.count, w.name = splitCount(w.name); w.count == "" {
			s.note(w.line, "%q gives no number of warriors, so one plays (write it like Name (3 Type))", tidy(title))
		}
	}
	w.stats, w.save = readStats(entry.get("stats"))
	for _, m := range lists(entry) {
		w.addList(m)
	}
	seen := map[string]bool{}
	for _, m := range entry.members {
		isFlag := slices.ContainsFunc(flags, func(f [2]string) bool { return f[0] == m.key })
		switch {
		case seen[m.key] && (m.key == "stats" || m.key == "hero" || m.key == "group"):
			return faultAt(m.line, `%s is given twice for one warrior (start each warrior with "- ")`, m.key)
		case !isFlag && !slices.Contains(listKeys, m.key) && !slices.Contains(otherKeys, m.key):
			s.note(m.line, "the key %q has no effect (use weapons, armour, rules or injuries)", m.key)
		}
		seen[m.key] = true
	}
	w.flag(entry)
	s.warriors = append(s.warriors, w)
	return nil
}

// lists returns the members that hold a warrior's names, weapons first, since his first weapon is his main one.
func lists(entry *node) (found []*node) {
	for _, key := range listKeys {
		for _, m := range entry.members {
			if m.key == key {
				found = append(found, m)
			}
		}
	}
	return found
}

// splitTitle splits "Name (Type)" at the last brackets.
func splitTitle(title string) (name, kind string) {
	if m := lastBrackets.FindStringSubmatch(title); m != nil {
		return strings.TrimSpace(m[1] + m[3]), strings.TrimSpace(m[2])
	}
	return strings.TrimSpace(title), ""
}

func splitCount(text string) (count, rest string) {
	if m := countFirst.FindStringSubmatch(text); m != nil {
		return m[1] + m[2] + m[3], m[4]
	}
	if m := countLast.FindStringSubmatch(text); m != nil {
		return m[2], m[1]
	}
	return "", text
}

func (w *warrior) flag(entry *node) {
	for _, f := range flags {
		if entry.is(f[0]) {
			w.has = append(w.has, item{text: f[1], line: w.line})
		}
	}
}

func (w *warrior) addList(list *node) {
	for _, it := range appendItems(nil, list) {
		it.list = list.key
		w.has = append(w.has, it)
	}
}

// appendItems adds a text, a record that has a name, or a list of either.
func appendItems(items []item, n *node) []item {
	name := n.str("weapon", "equipmentname", "rule", "rulename", "spellname", "name")
	switch {
	case name != "":
		count, _ := whole(n.str("quantity"))
		return append(items, item{text: name, line: n.line, count: count})
	case n.text != "":
		return append(items, item{text: n.text, line: n.line})
	}
	for _, m := range n.members {
		if m.key != "" { // YAML takes "- Madness: Frenzy" for a key and its value
			items = append(items, item{text: m.key, line: m.line, heading: m.text != ""})
		}
		items = appendItems(items, m)
	}
	return items
}

func isLabernatorJSON(root *node) bool {
	return root.has("faction", "cash") && slices.ContainsFunc(root.all("warriors", "units"), func(w *node) bool {
		stats, _ := readStats(w.get("stats"))
		return w.has("ws") || stats[1] != ""
	})
}

// readLabernatorJSON reads the three forms that these files have had, which differ mostly in their keys.
func readLabernatorJSON(root *node) *sheet {
	s := &sheet{name: root.str("name"), faction: root.str("faction")}
	for _, entry := range root.all("warriors", "units") {
		w := warrior{
			line: entry.line, name: entry.str("name"), kind: entry.str("type", "warriortype"), count: entry.str("headcount"),
			experience: entry.str("xp", "experience"), cost: entry.str("cost"),
		}
		if w.count == "" {
			w.count, w.kind = splitCount(w.kind)
		}
		switch rank, _ := whole(entry.str("hero")); {
		case entry.get("hero") == nil:
			w.hero = entry.get("skilllists") != nil
		case rank == 2:
			w.has = []item{{text: hiredSword}}
		default:
			w.hero = rank == 1 || entry.is("hero")
			w.henchman = !w.hero
		}
		if w.stats, _ = readStats(entry); entry.has("stats") {
			w.stats, _ = readStats(entry.get("stats"))
		}
		for _, m := range lists(entry) {
			switch {
			case m.key == "skills" || m.key == "equipment" && m.text != "": // the lists that he may choose from
			case m.key == "armour" && m.text != "" && !strings.ContainsFunc(m.text, unicode.IsLetter):
				w.save = m.text
			default:
				w.addList(m)
			}
		}
		if entry.is("hasfreedagger") {
			w.has = append(w.has, item{text: "dagger"})
		}
		w.flag(entry)
		s.warriors = append(s.warriors, w)
	}
	s.noteWarbandRules(appendItems(nil, &node{members: root.all("warbandrules")}))
	return s
}

func (s *sheet) noteWarbandRules(rules []item) {
	for _, rule := range rules {
		if !nothing.MatchString(rule.text) {
			s.note(rule.line, "%q is a rule for the whole warband, and counts only as far as the warriors' entries show it", tidy(rule.text))
		}
	}
}
