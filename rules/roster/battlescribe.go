package roster

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/skirmish/skirmish/configs"
)

// The Mordheim catalogues' ids, which hold where names vary with version and language.
var (
	heroCategory     = []string{"a0fce0bc-02e0-a064-7a39-5b97ff8a9c94", "heroes", "hero"}
	henchmanCategory = []string{"f9b08d8e-4922-78d5-78ad-2047bff52dc8", "henchmen"}
	hiredCategory    = []string{"71f7-5ee6-ab09-7fd9", "hired swords", "dramatis personae"}
	experienceEntry  = []string{"640e-e79a-2fac-68bc", "d769-0d85-e810-df60", "experience"}
	promotedEntry    = []string{"0f2c78d6-e019-6b88-136a-9e00031645e5", "534a-6ec6-5d82-da7f", "promoted"}
	statIDs          = [...]string{"2a0bcc4c", "d5aca8ba", "5b4d181b", "7f1f0a4d", "54f4796b", "3172c8dc", "a6fd52b0", "bf393c37", "e234eaea"}
)

var (
	grade     = regexp.MustCompile(`(?i)\s*\((\d[a-z]?|core)\)$`)
	racialMax = regexp.MustCompile(`(?i)\bmax(imums?)?\b`)
	mount     = regexp.MustCompile(`(?i)horse\b|\bsteed\b|\bmount\b`)
	material  = regexp.MustCompile(`(?i)^(gromril|ithilmar)( weapon)?$`)
	// headings are the selections that only hold others, and may be empty.
	headings = regexp.MustCompile(`(?i)^((starting |miscellaneous )?[eé]quipe?ment|trading post|(\w+ )?skills|compétences|serious injur|injuries|characteristic|advances|mutations$|spells$|weapons$|special rules$)`)
)

// readBattleScribe reads a roster from BattleScribe or New Recruit.
func readBattleScribe(roster *node) (*sheet, error) {
	// Other games' data sets reuse Mordheim's id, so only the name tells.
	if game := roster.str("gamesystemname"); !strings.Contains(configs.Fold(game), "mordheim") {
		return nil, faultAt(0, "this is a roster for %q, and only Mordheim's can be read", cmp.Or(tidy(game), "an unnamed game"))
	}
	s := &sheet{name: roster.str("name")}
	s.addForces(roster)
	return s, nil
}

func (s *sheet) addForces(parent *node) {
	for _, force := range parent.all("forces") {
		if len(s.warriors) == 0 {
			s.faction = grade.ReplaceAllString(force.str("cataloguename"), "")
		}
		for _, selection := range force.all("selections") {
			if _, fights := profileOf(selection); fights || !isType(selection, "upgrade") && !isAny(selection, "stash") {
				s.addUnit(selection)
			}
		}
		s.noteWarbandRules(appendItems(nil, &node{members: force.all("rules")}))
		s.addForces(force)
	}
}

func isType(selection *node, kind string) bool { return strings.EqualFold(selection.str("type"), kind) }

// isAny reports whether a selection or a category has one of the ids or names.
func isAny(n *node, known ...string) bool {
	id := n.str("entryid")
	id = id[strings.LastIndex(id, ":")+1:]
	return slices.ContainsFunc(known, func(k string) bool { return strings.EqualFold(k, id) || strings.EqualFold(k, n.str("name")) })
}

func nameOf(selection *node) string { return grade.ReplaceAllString(selection.str("name"), "") }

func numberOf(selection *node) int {
	n, ok := whole(selection.str("number"))
	if !ok {
		return 1
	}
	return n
}

// profileOf returns a selection's own characteristics. Those of its race's best, which may stand beside them, are not.
func profileOf(selection *node) (stats [len(statNames)]string, found bool) {
	name := stem(nameOf(selection))
	for _, profile := range selection.all("profiles") {
		var read [len(statNames)]string
		count := 0
		for _, c := range profile.all("characteristics") {
			id, _, _ := strings.Cut(strings.ToLower(c.str("typeid")), "-")
			i := slices.Index(statIDs[:], id)
			if i < 0 {
				i = statIndex(c.str("name"))
			}
			if i >= 0 {
				read[i], count = c.str("$text", "value"), count+1
			}
		}
		own := stem(profile.str("name")) == name
		if count >= len(read) && (own || !found) && !racialMax.MatchString(profile.str("name")) {
			if stats, found = read, true; own {
				break
			}
		}
	}
	return stats, found
}

func stem(name string) string { return strings.TrimSuffix(configs.Fold(name), "s") }

// addUnit adds a top-level selection. The models in it share its profile and whatever else it holds.
func (s *sheet) addUnit(unit *node) {
	var models, shared []*node
	_, profiled := profileOf(unit)
	kind := stem(nameOf(unit))
	for _, child := range unit.all("selections") {
		_, own := profileOf(child)
		if isType(child, "model") && !mount.MatchString(nameOf(child)) && (!own || !profiled || stem(nameOf(child)) == kind) {
			models = append(models, child)
		} else {
			shared = append(shared, child)
		}
	}
	base := scribed{warrior: warrior{kind: nameOf(unit)}}
	base.describe(unit)
	base.collect(shared, numberOf(unit))
	if len(models) == 0 {
		base.count = strconv.Itoa(numberOf(unit))
		s.addScribed(base)
	}
	for _, model := range models {
		w := base
		w.has, w.companions = slices.Clip(w.has), slices.Clip(w.companions)
		if !profiled {
			w.kind = nameOf(model)
		}
		w.count = strconv.Itoa(numberOf(model))
		w.describe(model)
		w.collect(model.all("selections"), numberOf(model))
		s.addScribed(w)
		if base.companions = nil; len(s.warriors) > maxCounted {
			return // it will be refused, and each model copies what they share
		}
	}
}

// A scribed warrior is one being gathered from a tree of selections.
type scribed struct {
	warrior
	french bool
	// companions are the models that he owns, such as a wardog.
	companions []*node
}

func (s *sheet) addScribed(w scribed) {
	w.henchman = w.henchman && !w.hero
	s.warriors = append(s.warriors, w.warrior)
	for _, companion := range w.companions {
		s.addUnit(companion)
	}
}

// describe reads what a unit or a model says of itself.
func (w *scribed) describe(selection *node) {
	w.name = cmp.Or(selection.str("customname"), w.name)
	if stats, found := profileOf(selection); found {
		w.stats = stats
	}
	for _, profile := range selection.all("profiles") {
		w.french = w.french || strings.EqualFold(profile.str("typename"), "figurine")
	}
	for _, cost := range selection.all("costs") {
		if gold, _ := whole(cost.str("value")); gold > 0 && strings.EqualFold(cost.str("typeid"), "points") {
			w.cost = strconv.Itoa(gold / max(1, numberOf(selection)))
		}
	}
	for _, category := range selection.all("categories") {
		w.hero = w.hero || isAny(category, heroCategory...)
		w.henchman = w.henchman || isAny(category, henchmanCategory...)
		if isAny(category, hiredCategory...) {
			w.has = append(w.has, item{text: hiredSword})
		}
	}
	for _, rule := range selection.all("rules") {
		if !rule.is("hidden") {
			w.has = append(w.has, item{text: w.translate(rule.str("name")), list: "rules"})
		}
	}
}

// collect reads selections and all below them. Their numbers count for so many men.
func (w *scribed) collect(selections []*node, men int) {
	for _, selection := range selections {
		name, count, children := w.translate(nameOf(selection)), numberOf(selection), selection.all("selections")
		if men > 1 && count%men == 0 {
			count /= men
		}
		_, fights := profileOf(selection)
		switch {
		case isAny(selection, experienceEntry...):
			w.experience = strconv.Itoa(count)
		case isAny(selection, promotedEntry...):
			w.hero = true
		case count == 0:
			continue
		case fights && !isType(selection, "upgrade") && !mount.MatchString(name):
			w.companions = append(w.companions, selection)
			continue
		default:
			if i := slices.IndexFunc(children, func(c *node) bool { return material.MatchString(nameOf(c)) }); i >= 0 && !headings.MatchString(name) {
				if made := material.FindStringSubmatch(nameOf(children[i]))[1]; !strings.Contains(configs.Fold(name), configs.Fold(made)) {
					name = made + " " + name
				}
				children = slices.Delete(children, i, i+1)
			}
			described := selection.get("profiles", "rules") != nil
			if described || !headings.MatchString(name) {
				w.has = append(w.has, item{text: name, count: count, heading: !described && len(children) > 0})
			}
		}
		w.collect(children, men)
	}
}

func (w *scribed) translate(name string) string {
	if english, ok := french[configs.Fold(name)]; ok && w.french {
		return english
	}
	return name
}

// french holds the commonest names in the French catalogues. They apply only there, since a French lance is a spear.
var french = map[string]string{
	"dague": "dagger", "daguegratuite": "dagger", "épée": "sword", "hache": "axe", "masse": "club", "marteau": "club",
	"gourdin": "club", "bâton": "club", "lance": "spear", "hallebarde": "halberd", "fléau": "flail", "morgenstern": "morning star",
	"armeàdeuxmains": "two-handed", "arc": "bow", "arccourt": "short bow", "arclong": "long bow", "arbalète": "crossbow",
	"fronde": "sling", "pistolet": "pistol", "pistoletdeduel": "duelling pistol", "arquebuse": "handgun", "tromblon": "blunderbuss",
	"longfusilduhochland": "hochland long rifle", "armurelégère": "light armour", "armurelourde": "heavy armour",
	"bouclier": "shield", "rondache": "buckler", "casque": "helmet", "chef": "leader", "chasseur": "hunter",
	"œildefaucon": "eagle eyes", "tireurd'élite": "trick shooter", "coupprécis": "strike to injure",
	"maîtreescrimeur": "expert swordsman", "murd'acier": "web of steel", "sautdecôté": "step aside", "effrayant": "fearsome",
	"gladiateur": "pit fighter",
}
