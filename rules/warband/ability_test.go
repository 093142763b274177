package warband

import (
	"fmt"

	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/scan"
	"github.com/skirmish/skirmish/rules/table"
)

// A key names the ability that a trial needs, and may go on after a colon. A trial whose key goes on with "not" shows
// where the ability does nothing.

var gearTrials = map[string]trial{
	"fist":                    {"@vampire,fist", "", strikes, "1", "hit3"},
	"fist: weak":              {"fist", "", strikes, "4 5 6", "hit4 wound5 save6"},
	"dagger":                  {"dagger", "", strikes, "4 4 6", "hit4 wound4 save6"},
	"club":                    {"club", "", strikes, "4 4 2", "hit4 wound4 injury stunned"},
	"axe":                     {"axe", "heavy armour", strikes, "4 4 6", "hit4 wound4 save6"},
	"sword":                   {"", "sword", strikes, "4 5", "hit4 parry5"},
	"spear":                   {"spear", "@verminkin", in(rules.FirstRound, 0, linesUp), "", "first"},
	"halberd":                 {"halberd", "", strikes, "4 2", "hit4 wound3"},
	"morning star":            {"morning star,dagger", "", opens, "4 2", "hit4 wound3"},
	"morning star: not later": {"morning star", "", strikes, "4 2", "hit4 wound4"},
	"flail":                   {"flail", "", opens, "4 1", "hit4 wound2"},
	"two-handed":              {"two-handed", "@zombie", each(linesUp, strikes), "3 1", "hit3 wound2 second"},
	"sigmarite warhammer":     {"sigmarite warhammer", "@vampire", strikes, "4 2", "hit4 wound3"},
	"steel whip":              {"steel whip,steel whip", "sword", charges, "4 1 1 1", "hit4 hit4 hit4 wound4"},
	"steel whip: charged":     {"steel whip", "", in(rules.FirstRound, rules.Charged, strikes), "1 1", "hit4 hit4"},
	"fighting claws":          {"fighting claws", "", each(strikes, isStruck), "1 1 4 1 5", "hit4 hit4 hit4 parry5 parry5"},
	"weeping blades":          {"weeping blades", "", strikes, "6 1 1 1", "hit4 hit4 poison_critical6 injury knocked_down"},
	"spiked gauntlet":         {"morning star,spiked gauntlet", "", each(strikes, isStruck), "1 1 4 5", "hit4 hit4 hit4 parry5"},
	"hand weapon":             {"", "@warrior,hand weapon,shield", strikes, "4 4 5", "hit4 wound4 save5"},
	"gromril axe":             {"gromril axe", "gromril armour", strikes, "4 4 6", "hit4 wound4 save6"},
	"ithilmar sword":          {"ithilmar sword", "", linesUp, "", "first"},

	"short bow":         {"short bow", "", each(shootsFrom(16), shootsFrom(16.1)), "1", "hit5 cannot"},
	"bow":               {"bow", "", shootsFrom(12), "4 1", "hit4 wound4"},
	"long bow":          {"long bow", "", shootsFrom(15), "1", "hit4"},
	"elf bow":           {"elf bow", "heavy armour", shootsFrom(18), "4 4 6", "hit4 wound4 save6"},
	"crossbow":          {"crossbow", "", each(shoots, in(rules.Moved, 0, shoots)), "4 1", "hit4 wound3 cannot"},
	"repeater crossbow": {"repeater crossbow", "", shoots, "1 1", "hit5 hit5"},
	"crossbow pistol":   {"crossbow pistol", "@zombie", in(rules.FirstRound, 0, linesUp), "6 1", "hit6 wound3 first"},
	"sling":             {"sling", "", shoots, "1 1", "hit5 hit5"},
	"throwing stars":    {"throwing stars", "", in(rules.Moved, 0, shootsFrom(6)), "1", "hit4"},
	"blowpipe": {
		"blowpipe", "", in(rules.Hiding, 0, each(shoots, condition(rules.Hiding))), "4 6 6", "initiative3 hit4 save6 true",
	},
	"pistol":               {"pistol", "gromril armour", each(shoots, shoots), "4 3 6", "hit4 wound3 save6 cannot"},
	"pistol: a brace":      {"pistol,pistol", "", each(shoots, shoots), "1 1", "hit4 hit4"},
	"pistol: in melee":     {"club,dagger,pistol", "", opens, "1 4 1", "hit4 hit4 wound3"},
	"pistol: both at once": {"club,pistol,pistol", "", opens, "4 4 1 1", "hit4 hit4 wound3 wound3"},
	"pistol: not later":    {"club,dagger,pistol", "", strikes, "1 4 1", "hit4 hit4 wound4"},
	"duelling pistol":      {"duelling pistol", "", each(opens, func(s *stage, m, o *rules.Model) string { m.Conditions, o.Conditions = 0, 0; return "" }, shoots), "1 1 1", "hit4 hit3 hit3"},
	"warplock pistol":      {"warplock pistol", "gromril armour,shield", shoots, "4 2 6", "hit4 wound2 save6"},
	"handgun":              {"handgun", "gromril armour", each(shootsFrom(12), shoots), "4 3 6", "hit4 wound3 save6 cannot"},
	"hochland long rifle":  {"hochland long rifle", "", apart(20, given(func(s *stage, _, _ *rules.Model) { s.put(1, 20, 25, "warrior") }, takes(rules.Shoot, Shots))), "1", "hit4"},
	"blunderbuss": {
		"blunderbuss", "+", given(func(s *stage, _, o *rules.Model) { o.At, s.Models[o.ID+1].At = at(25, 20), at(30, 20.5) }, each(takes(rules.Shoot, Shots), takes(rules.Shoot, Shots))),
		"1 1", "wound4 wound4 cannot",
	},
	"blessed water":              {"blessed water", "@zombie,heavy armour", each(shootsFrom(6), shoots), "4 6 1", "hit4 wound1 injury knocked_down cannot"},
	"blessed water: not the man": {"blessed water", "", shoots, "", "cannot"},
	"net":                        {"net", "", each(shootsFrom(8), condition(rules.Snared)), "4 4", "hit4 strength3 true"},

	"light armour":    {"", "light armour", strikes, "4 4 6", "hit4 wound4 save6"},
	"heavy armour":    {"heavy armour,shield", "", each(isStruck, profile), "4 4 3", "hit4 wound4 save3 {3 3 3 3 3 1 3 1 7}"},
	"ithilmar armour": {"ithilmar armour,shield,club", "", each(isStruck, profile), "4 4 4", "hit4 wound4 save4 {4 3 3 3 3 1 3 1 7}"},
	"gromril armour":  {"", "gromril armour", strikes, "4 4 4", "hit4 wound4 save4"},
	"shield":          {"", "club,shield", strikes, "4 4 6", "hit4 wound4 save6"},
	"buckler":         {"", "gromril sword,buckler", strikes, "4 1 5", "hit4 parry5 parry5"},
	"helmet":          {"", "helmet", strikes, "4 4 3 4", "hit4 wound4 injury helmet4 knocked_down"},

	"black lotus":                 {"club,axe,black lotus", "", strikes, "6 6 1 1 1", "hit4 hit4 poison_critical6 injury wound4 knocked_down"},
	"dark venom":                  {"dark venom", "heavy armour", strikes, "4 3 6", "hit4 wound3 save6"},
	"dark venom: not on the dead": {"dark venom", "@zombie", strikes, "3 1", "hit3 wound4"},
	"crimson shade":               {"crimson shade", "", profile, "", "{5 3 3 4 3 1 5 1 7}"},
	"crimson shade: not the dead": {"@zombie,crimson shade", "", profile, "", "{4 2 0 3 3 1 1 1 5}"},
	"mad cap mushrooms":           {"mad cap mushrooms", "", strikes, "1 1", "hit4 hit4"},
	"mandrake root":               {"", "mandrake root", strikes, "4 5 3", "hit4 wound5 injury knocked_down"},
	"tears of shallaya":           {"black lotus", "tears of shallaya", strikes, "6 1", "hit4 wound4"},
	"bugman's ale":                {"+bugman's ale", "@ghoul", each(faces, condition(rules.Afraid)), "", "false"},
	"garlic":                      {"@vampire", "garlic", each(declares, condition(rules.FailedCharge)), "6 6", "ld8 true"},
	"superior blackpowder":        {"pistol,superior blackpowder", "", shoots, "4 1", "hit4 wound2"},
	"lucky charm":                 {"", "lucky charm", each(strikes, strikes), "4 4 4 1", "hit4 charm4 hit4 wound4"},
	"holy relic":                  {"holy relic", "", each(testsLd, testsLd), "6 6", "ld7 true false"},
	"holy tome":                   {"soulfire,holy tome", "", casts, "1 1", "casting8"},
	"healing herbs": {
		"@vampire,healing herbs", "", apart(9, given(func(_ *stage, m, _ *rules.Model) { m.Wounds = 1 }, each(plays(Recover), shows(func(m, _ *rules.Model) any { return m.Wounds })))), "", "2",
	},
	"hunting arrows":        {"long bow,hunting arrows", "", shoots, "4 4 4", "hit4 wound4 injury out_of_action"},
	"elven cloak":           {"bow", "elven cloak", shoots, "1", "hit5"},
	"cathayan silk clothes": {"cathayan silk clothes", "", each(routs, routs), "6 6 1 1 6 6", "ld7 ld7 ld7 fled"},
	"lantern":               {"lantern", "", each(seeks(7), seeks(7.1)), "", "true false"},
}

var skillTrials = map[string]trial{
	"strike to injure":            {"strike to injure", "", strikes, "4 4 4", "hit4 wound4 injury out_of_action"},
	"combat master":               {"combat master", "", given(outnumbers, each(strikes, plays(AllAlone))), "1 1", "hit4 hit4"},
	"combat master: not a duel":   {"combat master", "", strikes, "1", "hit4"},
	"web of steel":                {"web of steel", "light armour", strikes, "4 6 2 1 1", "hit4 wound4 critical injury injury knocked_down"},
	"expert swordsman":            {"sword,dagger,expert swordsman", "", charges, "1 1 1", "hit4 hit4 hit4"},
	"step aside":                  {"two-handed", "step aside", strikes, "4 2 5", "hit4 wound2 ward5"},
	"quick shot":                  {"bow,quick shot", "", shoots, "1 1", "hit4 hit4"},
	"quick shot: not with nimble": {"crossbow,quick shot,nimble", "", in(rules.Moved, 0, shoots), "1", "hit5"},
	"pistolier":                   {"pistol,pistol,pistolier", "", each(shoots, shoots), "1 1", "hit4 hit4 cannot"},
	"pistolier: one pistol":       {"pistol,pistolier", "", each(shoots, shoots), "1 1", "hit4 hit4"},
	"pistolier: crossbow pistols": {"crossbow pistol,crossbow pistol,pistolier", "", each(shoots, shoots), "1 1 1 1", "hit4 hit4 hit4 hit4"},
	"eagle eyes":                  {"bow,eagle eyes", "", shootsFrom(15), "1", "hit4"},
	"eagle eyes: not blunderbuss": {"blunderbuss,eagle eyes", "", shootsFrom(17), "", "cannot"},
	"nimble":                      {"crossbow,nimble", "", in(rules.Moved, 0, shoots), "1", "hit5"},
	"trick shooter":               {"bow,trick shooter", "", given(inThicket, shootsFrom(4)), "1", "hit4"},
	"hunter":                      {"hochland long rifle,hunter", "", each(shoots, shoots), "1 1", "hit4 hit4"},
	"knife-fighter":               {"throwing stars,knife-fighter", "", shoots, "1 1 1", "hit4 hit4 hit4"},
	"battle tongue":               {"battle tongue", "", leads(12), "1 1", "ld7"},
	"sorcery":                     {"gnawdoom,sorcery", "", casts, "1 1", "casting6"},
	"warrior wizard":              {"gnawdoom,helmet,warrior wizard", "", casts, "1 1", "casting7"},
	"mighty blow":                 {"club,pistol,mighty blow", "@ghoul", opens, "4 4 1 1", "hit3 hit3 wound4 wound4"},
	"pit fighter":                 {"pit fighter", "", given(func(s *stage, _, _ *rules.Model) { s.terrain(table.Ruin, 15, 15, 25, 25) }, strikes), "1 1", "hit3 hit3"},
	"resilient":                   {"halberd", "resilient,heavy armour", strikes, "4 4 6", "hit4 wound4 save6"},
	"fearsome":                    {"fearsome", "", terrifies, "1 1", "ld7"},
	"strongman":                   {"two-handed,strongman", "@zombie", linesUp, "", "first"},
	"unstoppable charge":          {"unstoppable charge", "", charges, "1", "hit3"},
	"leap":                        {"leap", "", each(plays(Recover), shows(func(m, _ *rules.Model) any { return m.ChargeReach() })), "5", `leap 13"`},
	"sprint":                      {"sprint", "", shows(func(m, _ *rules.Model) any { return m.ChargeReach() }), "", `12"`},
	"lightning reflexes":          {"@verminkin,lightning reflexes", "", in(rules.FirstRound, rules.Charged, linesUp), "", "first"},
	"jump up":                     {"", "jump up", strikes, "4 4 2", "hit4 wound4 injury"},
	"jump up: not after a helmet": {"", "jump up,helmet", strikes, "4 4 3 4", "hit4 wound4 injury helmet4 knocked_down"},
	"dodge":                       {"bow", "dodge,lucky charm", shoots, "4 4 4", "hit4 dodge5 charm4"},

	"sign of sigmar":       {"@vampire", "sign of sigmar", opens, "1", "hit3"},
	"protection of sigmar": {"word of pain", "+protection of sigmar", casts, "6 6 4", "casting7 resist4"},
	"utter determination":  {"utter determination", "", routs, "6 6 1 1", "ld7 ld7"},
	"righteous fury":       {"righteous fury", "+@zombie", opens, "1 1", "hit4 hit4"},
	"absolute faith":       {"absolute faith", "@ghoul", each(faces, condition(rules.Afraid), given(outnumbers, plays(AllAlone))), "6 6 1 1", "ld7 ld7 false"},
	"black hunger": {
		"black hunger", "", func(s *stage, m, o *rules.Model) string {
			if s.lock(m, o); takes(rules.Hold, Charges)(s, m, o) == "" || !s.offered(rules.Cast, nil) {
				return ""
			}
			must(0, s.Apply(rules.Action{Kind: rules.Cast}, &s.log))
			return fmt.Sprint(m.WalkReach()) + strikes(s, m, o) + plays(AllAlone)(s, m, o)
		}, "6 1 1 3 1 1", `hunger hit4 hit4 hits wound4 wound4 7"`,
	},
	"tail fighting":           {"club,club,sword,tail fighting", "", strikes, "1 1 1", "hit4 hit4 hit4"},
	"tail fighting: a shield": {"", "club,club,shield,tail fighting", strikes, "4 4 6", "hit4 wound4 save6"},
	"infiltration": {"infiltration", "", func(s *stage, m, o *rules.Model) string {
		if !m.Is(rules.Infiltrator) {
			return ""
		}
		s.terrain(table.Wall, 30, 0, 31, 48)
		s.AskInfiltrate(m, ByEdge(&s.Table, table.Inch))
		s.act(rules.Place, nil, at(22, 20))
		return fmt.Sprint(m.Gap(o) > 12*table.Inch, s.Table.Sees(m.At, o.At))
	}, "", "true false"},
	"art of silent death": {"fist,art of silent death", "", strikes, "4 1 5 3 1 1", "hit4 hit4 wound4 critical injury injury knocked_down"},
	"fey":                 {"gnawdoom", "fey", casts, "6 6 4", "casting7 resist4"},
	"luck":                {"luck", "", each(strikes, strikes), "1 1 1", "hit4 hit4 hit4"},
	"ferocious charge":    {"ferocious charge", "", charges, "1 1", "hit5 hit5"},
	"monster slayer":      {"monster slayer", "@rat ogre", strikes, "4 1", "hit4 wound4"},
	"berserker":           {"berserker", "", charges, "1", "hit3"},

	"daemon soul":              {"soulfire", "daemon soul", casts, "6 6 4", "casting9 resist4"},
	"blackblood":               {"", "blackblood", strikes, "4 4 5 6 1", "hit4 wound4 injury out_of_action wound4 injury knocked_down"},
	"spines":                   {"spines", "@zombie", linesUp, "1", "wound6 first"},
	"tentacle":                 {"@ghoul", "tentacle", strikes, "1", "hit4"},
	"cloven hoofs":             {"cloven hoofs,cloven hoofs", "", profile, "", "{6 3 3 3 3 1 3 1 7}"},
	"extra arm":                {"@possessed,extra arm", "", strikes, "1 1 1", "hit3 hit3 hit3"},
	"extra arm: beside a claw": {"@possessed,extra arm,great claw", "", strikes, "1 1 1 1", "hit3 hit3 hit3 hit3"},
	"hideous":                  {"hideous", "", terrifies, "1 1", "ld7"},
	"scorpion tail":            {"scorpion tail", "", strikes, "1 4 1", "hit4 hit4 wound2"},
	"great claw":               {"club,club,great claw", "", strikes, "1 4 1", "hit4 hit4 wound3"},

	"leg wound":          {"leg wound", "", profile, "", "{3 3 3 3 3 1 3 1 7}"},
	"severe arm wound":   {"halberd,club,axe,severe arm wound", "", strikes, "4 1", "hit4 wound4"},
	"smashed leg":        {"smashed leg", "", apart(20, each(plays(Moves), func(s *stage, _, _ *rules.Model) string { return fmt.Sprint(s.offered(rules.Run, nil)) })), "", "false"},
	"chest wound":        {"", "chest wound", strikes, "4 1", "hit4 wound3"},
	"blinded in one eye": {"bow,blinded in one eye", "", shoots, "1", "hit5"},
	"old battle wound":   {"old battle wound", "", func(s *stage, m, _ *rules.Model) string { m.Status = rules.Reserve; s.Prepare(); return "" }, "1", "old_wound2 absent"},
	"nervous condition":  {"nervous condition", "", linesUp, "", "second"},
	"hand injury":        {"", "hand injury", strikes, "1", "hit3"},
	"bitter enmity":      {"bitter enmity", "@captain", opens, "1 1", "hit4 hit4"},
	"hardened":           {"hardened", "@ghoul", each(faces, condition(rules.Afraid)), "", "false"},
	"horrible scars":     {"horrible scars", "", terrifies, "1 1", "ld7"},

	"frenzy":             {"club,club,frenzy", "", strikes, "1 1 1", "hit4 hit4 hit4"},
	"frenzy: must":       {"frenzy", "@ghoul", apart(8, each(plays(Charges), condition(rules.Charged))), "", "true"},
	"frenzy: not after":  {"frenzy", "", each(isStruck, plays(Recover), strikes), "4 4 1 1", "hit4 wound4 injury knocked_down standing hit4"},
	"frenzy: not immune": {"frenzy,immune to psychology", "", strikes, "1", "hit4"},
	"stupidity":          {"stupidity", "", apart(3, each(plays(Recover), declares)), "6 6 4", "ld7 stupidity cannot"},
	"hatred":             {"hatred", "", opens, "1 1", "hit4 hit4"},
	"hatred: not later":  {"hatred", "", strikes, "1", "hit4"},
	"fear":               {"fear", "", each(terrifies, isStruck), "6 6 1", "ld7 hit6"},
	"immune to fear":     {"immune to fear", "@ghoul", each(declares, condition(rules.Charged)), "", "true"},

	"immune to psychology":            {"immune to psychology", "", given(outnumbers, each(plays(AllAlone), condition(rules.Fleeing))), "", "false"},
	"leader":                          {"leader+@giant rat", "", func(s *stage, _, _ *rules.Model) string { return testsLd(s, &s.Models[1], nil) }, "1 1", "ld7 true"},
	"large target":                    {"bow", "large target", shoots, "1", "hit3"},
	"animal":                          {"animal", "", shows(func(m, _ *rules.Model) any { return m.Is(rules.Animal) }), "", "true"},
	"no pain":                         {"", "no pain", strikes, "4 4 3", "hit4 wound4 injury knocked_down"},
	"immune to poison":                {"black lotus", "immune to poison", strikes, "6 1", "hit4 wound4"},
	"immune to psychology and poison": {"black lotus,fear", "immune to psychology and poison", each(terrifies, strikes), "6 1", "hit4 wound4"},
	"may not run":                     {"may not run", "", apart(20, each(plays(Moves), func(s *stage, _, _ *rules.Model) string { return fmt.Sprint(s.offered(rules.Run, nil)) })), "", "false"},
	"charge":                          {"charge", "", charges, "1 1", "hit4 hit4"},
	"reikland discipline":             {"reikland discipline,battle tongue", "", leads(18), "1 1", "ld7"},
	"burn the witch":                  {"burn the witch", "gnawdoom", opens, "1 1", "hit4 hit4"},
	"fanatical":                       {"fanatical", "", each(testsLd, routs), "1 1", "ld7 true"},
	"crazed":                          {"crazed", "", testsLd, "", "true"},
	"blessed sight":                   {"bow,blessed sight", "", each(shoots, func(s *stage, m, _ *rules.Model) string { s.Log = &s.log; return fmt.Sprint(s.TestInitiative(m)) }), "1 1 6 1", "hit4 hit4 initiative3 initiative3 true"},
	"perfect killer":                  {"perfect killer", "heavy armour", strikes, "4 4 6", "hit4 wound4 save6"},
	"swordsman's training":            {"sword,swordsman's training", "", charges, "1 1", "hit4 hit4"},
	"needs a handler":                 {"needs a handler+@champion", "", each(plays(Recover), given(func(s *stage, _, _ *rules.Model) { s.Models[1].At = at(20, 28) }, plays(Recover))), "1 1", "ld7"},
	"hired sword":                     {"@warrior,hired sword+@verminkin", "", routs, "1 1", "ld5"},
	"excellent sight":                 {"excellent sight", "", each(seeks(6), seeks(6.1)), "", "true false"},
	"deathwish":                       {"deathwish", "@ghoul", each(faces, condition(rules.Afraid)), "", "false"},
	"hard to kill":                    {"", "hard to kill", strikes, "4 4 5", "hit4 wound4 injury stunned"},
	"hard head":                       {"club", "hard head", strikes, "4 4 2", "hit4 wound4 injury knocked_down"},
	"undead":                          {"sigmarite warhammer", "undead", strikes, "4 1", "hit4 wound2"},
	"vampire":                         {"vampire", "garlic", declares, "6 6", "ld7"},
	"possessed":                       {"sigmarite warhammer", "possessed", strikes, "4 1", "hit4 wound2"},
	"skaven":                          {"righteous fury", "skaven", opens, "1 1", "hit4 hit4"},
	"wizard":                          {"burn the witch", "wizard", opens, "1 1", "hit4 hit4"},
	"prayers":                         {"prayers", "", shows(func(m, _ *rules.Model) any { return m.Is(trait("priest")) }), "", "true"},
}

var (
	friendsProfile = func(s *stage, _, _ *rules.Model) string { return fmt.Sprint(s.Models[1].Stats()) }
	takesCharge    = func(s *stage, m, o *rules.Model) string {
		if s.offered(rules.Charge, o) {
			s.aim(rules.Charge, o)
			s.Log = &s.log
		}
		return fmt.Sprint(o.Has(rules.Engaged))
	}
	walledOff = func(s *stage, _, _ *rules.Model) { s.terrain(table.Wall, 24, 0, 25, 48) }
)

var spellTrials = map[string]trial{
	"the hammer of sigmar": {
		"the hammer of sigmar", "@vampire", each(casts, strikes, plays(Shots), strikes), "3 4 4 3 1 1 1 1", "casting7 hit4 wound3 injury knocked_down casting7 wound5",
	},
	"hearts of steel": {
		"hearts of steel+", "@ghoul", each(casts, func(s *stage, _, o *rules.Model) string { return fmt.Sprint(Fears(&s.Models[1], o)) }, routs, isStruck,
			func(s *stage, _, o *rules.Model) string { return fmt.Sprint(Fears(&s.Models[1], o)) }),
		"4 4 1 1 4 1 4 1", "casting8 ld8 hit4 hit4 wound4 injury knocked_down false true",
	},
	"soulfire":        {"soulfire,heavy armour", "heavy armour+@zombie", casts, "4 5 4 1 1", "casting9 wound4 injury knocked_down wound2"},
	"shield of faith": {"shield of faith", "gnawdoom", each(casts, func(s *stage, m, o *rules.Model) string { s.spell = 0; s.cast(o, m); return "" }, plays(Recover)), "3 3 6 6 1 2", "casting6 casting7 resist1 upkeep3"},
	"healing hand":    {"healing hand+", "", given(func(s *stage, _, _ *rules.Model) { s.Models[1].Status = rules.Stunned }, casts), "1 4", "casting5 standing"},
	"armour of righteousness": {
		"armour of righteousness", "", each(casts, isStruck, terrifies), "4 5 4 4 2 1 1", "casting9 hit4 wound4 save2 ld7",
	},

	"lifestealer":                  {"lifestealer", "heavy armour", each(casts, shows(func(m, _ *rules.Model) any { return m.Wounds })), "5 5 1 1", "casting10 wound1 injury knocked_down 2"},
	"lifestealer: not on the dead": {"lifestealer", "@zombie", casts, "", "cannot"},
	"re-animation": {
		"re-animation+@zombie", "", given(func(s *stage, _, _ *rules.Model) { s.Remove(&s.Models[1], rules.OutOfAction, nil) },
			each(casts, func(s *stage, _, _ *rules.Model) string { return s.Models[1].Status.String() })), "1 4", "out_of_action casting5 standing",
	},
	"death vision":   {"death vision", "", each(casts, terrifies), "3 3 1 1", "casting6 ld7"},
	"spell of doom":  {"spell of doom", "@vampire", castsFrom(12), "4 5 5 5", "casting9 strength4 injury out_of_action"},
	"call of vanhel": {"call of vanhel+@zombie", "", given(func(_ *stage, _, o *rules.Model) { o.At = at(25, 21.5) }, each(casts, takesCharge)), "3 3 1 1", "casting6 ld7 true"},

	"vision of torment": {"vision of torment", "", castsFrom(6), "5 5", "casting10 stunned"},
	"eye of god":        {"eye of god", "", each(casts, profile, casts), "3 4 6", "casting7 favour {5 4 4 4 4 2 4 2 8} cannot"},
	"eye of god: on a friend": {"eye of god+", "", each(func(s *stage, m, _ *rules.Model) string {
		if len(m.Spells) > 0 {
			s.cast(m, &s.Models[1])
		}
		return ""
	}, friendsProfile), "3 4 2", "casting7 favour {4 3 3 3 3 1 3 2 7}"},
	"eye of god: may kill":        {"eye of god", "", casts, "3 4 1", "casting7 favour out_of_action"},
	"dark blood":                  {"dark blood", "", castsFrom(8), "4 4 3 1 1 6", "casting8 hits wound2 wound2 injury stunned"},
	"lure of chaos":               {"lure of chaos", "", each(casts, condition(rules.Stupefied)), "4 5 4 3", "casting9 lure lure true"},
	"wings of darkness":           {"wings of darkness", "", given(walledOff, each(castsFrom(12), takesCharge)), "3 4", "casting7 true"},
	"word of pain":                {"word of pain+heavy armour", "", casts, "3 4 4 1 1", "casting7 wound4 injury knocked_down wound4"},
	"fires of u'zhul":             {"fires of u'zhul", "heavy armour", castsFrom(18), "3 4 6 6", "casting7 wound3 save6"},
	"fires of u'zhul: not behind": {"fires of u'zhul+", "", given(func(s *stage, _, _ *rules.Model) { s.Models[1].At = at(23, 20) }, castsFrom(8)), "", "cannot"},
	"flight of zimmeran": {"flight of zimmeran", "", given(walledOff, each(castsFrom(25), func(s *stage, m, _ *rules.Model) string {
		if s.offered(rules.Move, nil) {
			s.act(rules.Move, nil, at(40, 20))
		}
		return fmt.Sprint(m.At.X)
	})), "3 4", `casting7 32"`},
	"dread of aramar":       {"dread of aramar", "", each(castsFrom(2), shows(func(_, o *rules.Model) any { return o.At.X })), "3 4 6 6 2 3", `casting7 ld7 flee 28"`},
	"silver arrows of arha": {"silver arrows of arha", "", given(inThicket, castsFrom(24)), "3 4 1 1 1 4 1", "casting7 hits hit4 hit4 hit4 wound4"},
	"luck of shemtek":       {"luck of shemtek", "", each(casts, strikes, plays(Recover), strikes), "3 3 1 4 1 1 1", "casting6 hit4 hit4 wound4 wound4 hit4"},
	"sword of rezhebel":     {"sword of rezhebel", "", each(casts, profile, plays(Recover), profile), "4 4 6 6", "casting8 ld7 {4 5 3 5 3 1 3 2 7} {4 3 3 3 3 1 3 1 7}"},

	"warpfire": {"warpfire", "+", castsFrom(7), "4 4 1 1 1", "casting8 hits wound3 wound4"},
	"children of the horned rat": {"children of the horned rat", "", apart(20, func(s *stage, m, o *rules.Model) string {
		s.Prepare()
		s.log = rules.Log{}
		s.turn(0, Recover)
		s.turn(0, Recover)
		return fmt.Sprint(s.within(m, 6*table.Inch, scan.OnTable()).Len() - 1)
	}), "3", "summons 2"},
	"gnawdoom":                {"gnawdoom", "", castsFrom(8), "3 4 1 1 5 5", "casting7 hits hits wound6 wound6"},
	"gnawdoom: twice":         {"gnawdoom,gnawdoom", "", casts, "1 1", "casting6"},
	"gnawdoom: not in armour": {"gnawdoom,shield", "", casts, "", "cannot"},
	"black fury":              {"black fury", "", given(walledOff, each(castsFrom(12), takesCharge, strikes, plays(AllAlone), profile)), "4 4 4 1 1 1", "casting8 hit4 hit4 hit4 wound3 true {4 3 3 3 3 1 3 1 7}"},
	"eye of the warp":         {"eye of the warp", "", each(casts, condition(rules.Fleeing)), "4 4 6 6 1 1 1", "casting8 ld7 wound4 flee true"},
	"sorcerer's curse":        {"sorcerer's curse", "light armour", each(casts, isStruck, strikes), "3 3 6 1 4 4 6 6", "casting6 hit4 hit4 hit4 wound4 save6 save6"},
}
