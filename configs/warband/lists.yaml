# What each kind of warband may hire, buy and learn. Random forces are drafted from these.

# Highest profiles: M WS BS S T W I A Ld.
races:
  - {name: human, highest: [4, 6, 6, 4, 4, 3, 6, 4, 9]}
  - {name: skaven, highest: [6, 6, 6, 4, 4, 3, 7, 4, 7]}
  - {name: vampire, highest: [6, 8, 6, 7, 6, 4, 9, 4, 10]}
  - {name: possessed, highest: [6, 8, 0, 6, 6, 4, 7, 5, 10]}
  - {name: ghoul, highest: [5, 5, 2, 4, 5, 3, 5, 5, 7]}
  - {name: beastman, highest: [5, 7, 6, 4, 5, 4, 6, 4, 9]}
  - {name: ogre, highest: [6, 6, 5, 5, 5, 5, 6, 5, 9]}
  - {name: elf, highest: [5, 7, 7, 4, 4, 3, 9, 4, 10]}
  - {name: dwarf, highest: [3, 7, 6, 4, 5, 3, 5, 4, 10]}
  - {name: halfling, highest: [4, 5, 7, 3, 3, 3, 9, 4, 10]}

# The experience at which an advance is due, and what 2D6 give from 2 up. These were not checked against a source.
# Hired swords advance when henchmen do, on the heroes' chart. A henchman's 10 to 12 would promote him, and is rolled again.
heroes:
  due: [2, 4, 6, 8, 11, 14, 17, 20, 24, 28, 32, 36, 41, 46, 51, 57, 63, 69, 76, 83, 90]
  chart: [[skill], [skill], [skill], [skill], [s, a], [ws, bs], [i, ld], [w, t], [skill], [skill], [skill]]
henchmen:
  due: [2, 5, 9, 14]
  chart: [[i], [i], [i], [s], [ws, bs], [ws, bs], [a], [ld]]

# How far into a campaign a warband is: the most experience gained, the most spent on gear as a rule, and the part
# of its heroes in a hundred who have an injury. Hired swords gain as heroes do.
ages:
  - {hero: {purse: 60}, henchman: {purse: 20}}
  - {hero: {experience: 14, purse: 90}, henchman: {experience: 4, purse: 25}, injured: 15}
  - {hero: {experience: 36, purse: 150}, henchman: {experience: 10, purse: 35}, injured: 30}
# Injuries that do more than lower a characteristic.
injuries: [frenzy, stupidity, hardened, horrible scars, smashed leg, severe arm wound, bitter enmity, old battle wound]

# A weapon from "melee" is the main one, and the other hand holds a spare. Only a shield goes with those of "no_spare".
equipment:
  - name: mercenary
    melee: [club, axe, sword, morning star, two-handed, spear, halberd]
    spare: [dagger, club, axe, sword, shield, buckler]
    missiles: [bow, crossbow, pistol, duelling pistol]
    armour: [light armour, heavy armour]
    prices: {duelling pistol: 25}
  - name: swordsman # the part of the mercenary list that suits his training
    melee: [sword]
    spare: [dagger, club, axe, sword, shield, buckler]
    armour: [light armour, heavy armour]
  - name: marksman
    melee: [club, axe, sword]
    spare: [dagger, club, shield]
    missiles: [bow, long bow, crossbow, pistol, blunderbuss, handgun, hochland long rifle]
    armour: [light armour]
  - name: possessed
    melee: [club, axe, sword, two-handed, spear]
    spare: [dagger, club, axe, sword, shield]
    missiles: [bow, short bow]
    armour: [light armour, heavy armour]
    prices: {bow: 15, short bow: 10}
  - name: darksoul
    melee: [club, axe, sword, two-handed, flail]
    spare: [dagger, club, axe, sword, shield]
    armour: [light armour, heavy armour]
  - name: witch hunter
    melee: [club, axe, sword, two-handed]
    spare: [dagger, club, axe, sword, shield, buckler]
    missiles: [crossbow, pistol, crossbow pistol]
    armour: [light armour, heavy armour]
  - name: zealot
    melee: [club, axe, sword, two-handed, spear]
    spare: [dagger, club, axe, sword, shield]
    missiles: [bow, short bow]
    armour: [light armour]
  - name: flagellant
    melee: [flail, morning star, two-handed]
  - name: sisters
    melee: [club, sigmarite warhammer, flail, steel whip, two-handed]
    spare: [dagger, club, steel whip, shield, buckler]
    missiles: [sling]
    armour: [light armour, heavy armour]
    items: [holy tome, blessed water, holy relic]
    prices: {holy tome: 120, blessed water: 10, holy relic: 15}
  - name: undead
    melee: [club, axe, sword, two-handed, spear, halberd]
    spare: [dagger, club, axe, sword, shield]
    missiles: [bow, short bow]
    armour: [light armour, heavy armour]
  - name: skaven hero
    melee: [sword, flail, spear, halberd, weeping blades, fighting claws]
    spare: [dagger, sword, buckler]
    missiles: [sling, throwing stars, blowpipe, warplock pistol]
    armour: [light armour]
  - name: skaven henchman
    melee: [club, sword, spear]
    spare: [dagger, club, sword, shield]
    missiles: [sling]
    armour: [light armour]
  - name: trainee
    missiles: [sling, throwing stars]
  - name: killer
    items: [sling, blowpipe, repeater crossbow, crossbow pistol, sword, light armour, lucky charm]
  - name: knight
    items: [sword, morning star, halberd, two-handed, helmet, lucky charm]
no_spare: [morning star, two-handed, spear, halberd, flail, weeping blades, fighting claws]
shields: [shield, buckler]
braces: [pistol, duelling pistol, warplock pistol]
# Whoever may wear armour may wear a helmet, and the rarer kinds count as heavy armour.
helmets: [helmet]
rare_armour: [ithilmar armour, gromril armour]
materials: [gromril, ithilmar]
# What heroes find once a campaign is under way.
trading_post: [black lotus, dark venom, crimson shade, mad cap mushrooms, mandrake root, tears of shallaya, garlic,
  superior blackpowder, blessed water, net, lucky charm, holy relic, holy tome, healing herbs, hunting arrows, elven cloak,
  cathayan silk clothes, lantern]

# What is allowed to, or of use to, only some: those with one of these types, items or skills, or without any.
limits:
  - {of: [battle tongue], with: [Captain, Magister, Witch Hunter Captain, Matriarch, Assassin Adept]}
  - {of: [utter determination], with: [Matriarch]}
  - {of: [cathayan silk clothes], with: [Captain]}
  - {of: [sorcery, warrior wizard], with: [wizard]}
  - {of: [holy tome], with: [prayers]}
  - {of: [expert swordsman], with: [sword, weeping blades]}
  - {of: [strongman], with: [two-handed]}
  - {of: [quick shot], with: [short bow, bow, long bow, elf bow, crossbow], without: [nimble]}
  - {of: [hunting arrows], with: [short bow, bow, long bow]}
  - {of: [nimble], with: [crossbow], without: [quick shot]}
  - {of: [pistolier, superior blackpowder], with: [pistol, duelling pistol, warplock pistol]}
  - {of: [hunter], with: [handgun, hochland long rifle]}
  - {of: [knife-fighter], with: [throwing stars]}
  - of: [eagle eyes, trick shooter]
    with: [short bow, bow, elf bow, crossbow, sling, throwing stars, blowpipe, pistol, duelling pistol, warplock pistol, crossbow pistol]
  - {of: [black lotus, dark venom], without: [weeping blades]}
  - {of: [crimson shade, mad cap mushrooms, mandrake root, tears of shallaya, blessed water], without: [undead, possessed]}

# A hire is a warrior as a config gives him, and:
#   most        how many a warband may have, if there is a limit
#   race        his highest profile; without one he gains no experience
#   equipment   his list; a shooter always buys a missile weapon, and the unarmoured no armour or shield
#   learns      his skill lists
#   lore        where his spells come from, and "known" how many he starts with, if not one
#   mutations   the least and the most that he starts with
# The first hire leads.
warbands:
  - name: Reiklanders
    most: 15
    hires:
      - {type: captain, race: human, equipment: mercenary, learns: [combat, shooting, academic, strength, speed], skills: [reikland discipline]}
      - {type: champion, most: 2, race: human, equipment: mercenary, learns: [combat, shooting, strength]}
      - {type: youngblood, most: 2, race: human, equipment: mercenary, learns: [combat, shooting, speed]}
      - {type: warrior, race: human, equipment: mercenary}
      - {type: marksman, most: 7, race: human, equipment: marksman, shooter: true}
      - {type: swordsman, most: 5, race: human, equipment: swordsman}
    hired_swords: [Pit Fighter, Ogre Bodyguard, Halfling Scout, Warlock, Freelancer, Elf Ranger, Troll Slayer]
  - name: Middenheimers
    most: 15
    hires:
      - {type: captain, race: human, equipment: mercenary, learns: [combat, shooting, academic, strength, speed], profile: {s: 4}}
      - {type: champion, most: 2, race: human, equipment: mercenary, learns: [combat, strength, speed], profile: {s: 4}}
      - {type: youngblood, most: 2, race: human, equipment: mercenary, learns: [combat, strength, speed]}
      - {type: warrior, race: human, equipment: mercenary}
      - {type: marksman, most: 7, race: human, equipment: marksman, shooter: true, profile: {bs: 3}}
      - {type: swordsman, most: 5, race: human, equipment: swordsman}
    hired_swords: [Pit Fighter, Ogre Bodyguard, Halfling Scout, Warlock, Freelancer, Elf Ranger, Troll Slayer]
  - name: Marienburgers
    most: 15
    wealth: 20 # hundredths more gold
    hires:
      - {type: captain, race: human, equipment: mercenary, learns: [combat, shooting, academic, strength, speed]}
      - {type: champion, most: 2, race: human, equipment: mercenary, learns: [combat, shooting, speed]}
      - {type: youngblood, most: 2, race: human, equipment: mercenary, learns: [combat, shooting, speed]}
      - {type: warrior, race: human, equipment: mercenary}
      - {type: marksman, most: 7, race: human, equipment: marksman, shooter: true, profile: {bs: 3}}
      - {type: swordsman, most: 5, race: human, equipment: swordsman}
    hired_swords: [Pit Fighter, Ogre Bodyguard, Halfling Scout, Warlock, Freelancer, Elf Ranger, Troll Slayer]
  - name: Cult of the Possessed
    most: 15
    hires:
      - {type: magister, race: human, equipment: possessed, unarmoured: true, learns: [combat, academic, speed], lore: chaos}
      - {type: possessed, most: 2, race: possessed, learns: [combat, strength, speed], mutations: [0, 1]}
      - {type: mutant, most: 2, race: human, equipment: possessed, learns: [combat, speed], mutations: [1, 2]}
      - {type: brethren, race: human, equipment: possessed}
      - {type: darksoul, most: 5, race: human, equipment: darksoul}
      - {type: beastman, most: 3, race: beastman, equipment: darksoul}
    hired_swords: [Pit Fighter, Ogre Bodyguard, Warlock]
  - name: Witch Hunters
    most: 12
    hires:
      - {type: witch hunter captain, race: human, equipment: witch hunter, learns: [combat, shooting, academic, strength, speed]}
      - {type: witch hunter, most: 3, race: human, equipment: witch hunter, learns: [combat, shooting, academic, speed]}
      - {type: warrior-priest, most: 1, race: human, equipment: witch hunter, learns: [combat, academic, strength], lore: sigmar}
      - {type: zealot, race: human, equipment: zealot}
      - {type: flagellant, most: 5, race: human, equipment: flagellant}
      - {type: warhound, most: 5}
    hired_swords: [Pit Fighter, Ogre Bodyguard, Halfling Scout, Freelancer, Elf Ranger, Troll Slayer]
  - name: Sisters of Sigmar
    most: 15
    hires:
      - {type: matriarch, race: human, equipment: sisters, learns: [combat, academic, strength, speed, sisters], lore: sigmar}
      - {type: sister superior, most: 3, race: human, equipment: sisters, learns: [combat, academic, strength, speed, sisters]}
      - {type: augur, most: 1, race: human, equipment: sisters, unarmoured: true, learns: [academic, speed, sisters]}
      - {type: sigmarite sister, race: human, equipment: sisters}
      - {type: novice, most: 10, race: human, equipment: sisters}
    hired_swords: [Pit Fighter, Ogre Bodyguard, Halfling Scout]
  - name: Undead
    most: 15
    hires:
      - {type: vampire, race: vampire, equipment: undead, learns: [combat, academic, strength, speed]}
      - {type: necromancer, most: 1, race: human, equipment: undead, unarmoured: true, learns: [academic, speed], lore: necromancy}
      - {type: dreg, most: 3, race: human, equipment: undead, learns: [combat, strength]}
      - {type: zombie}
      - {type: ghoul, race: ghoul}
      - {type: dire wolf, most: 5}
    hired_swords: [Ogre Bodyguard, Warlock]
  - name: Skaven
    most: 20
    hires:
      - {type: assassin adept, race: skaven, equipment: skaven hero, learns: [combat, shooting, academic, strength, speed, skaven]}
      - {type: eshin sorcerer, most: 1, race: skaven, equipment: skaven hero, unarmoured: true, learns: [academic, speed, skaven], lore: horned_rat}
      - {type: black skaven, most: 2, race: skaven, equipment: skaven hero, learns: [combat, shooting, strength, speed, skaven]}
      - {type: night runner, most: 2, race: skaven, equipment: skaven henchman, learns: [combat, shooting, skaven]}
      - {type: verminkin, race: skaven, equipment: skaven henchman}
      - {type: giant rat}
      - {type: rat ogre, most: 1, odds: 3}
    hired_swords: [Warlock]

  # Our own lists for Warhammer Skirmish, in points.
  - name: Clan Eshin
    game: skirmish
    group: raiders
    most: 7
    hires:
      - {type: skaven assassin, equipment: killer}
      - {type: night runner, equipment: trainee}
      - {type: night runner, equipment: trainee, gear: [hand weapon]}
      - {type: verminkin, cost: 5, gear: [hand weapon], odds: 6}
      - {type: giant rat, cost: 3, odds: 6}
  - name: Temple of Khaine
    game: skirmish
    group: raiders
    most: 7
    hires:
      - {type: dark elf assassin, equipment: killer}
      - {name: Acolyte, cost: 9, profile: {m: 5, ws: 4, bs: 4, s: 3, t: 3, w: 1, i: 5, a: 1, ld: 8}, gear: [hand weapon, hand weapon]}
      - {name: Guard, cost: 8, profile: {m: 5, ws: 4, bs: 4, s: 3, t: 3, w: 1, i: 5, a: 1, ld: 8}, gear: [hand weapon], save: 6+}
      - {type: warhound, cost: 6, odds: 6}
  - name: The Duke's camp
    game: skirmish
    group: camps
    most: 26
    wealth: 35
    hires:
      - {type: bretonnian lord, equipment: knight}
      - {type: paladin, most: 1, odds: 2, equipment: knight}
      - {type: man-at-arms}
      - {type: peasant bowman}
      - {type: zealot, name: Militiaman, cost: 4, odds: 6, gear: [hand weapon]}
      - {type: warhound, cost: 6, most: 3, odds: 4}
  - name: The Paladin's camp
    game: skirmish
    group: camps
    most: 26
    hires:
      - {type: paladin, traits: [leader], equipment: knight}
      - {type: man-at-arms}
      - {type: peasant bowman}
      - {type: zealot, name: Militiaman, cost: 4, odds: 6, gear: [hand weapon]}
      - {type: warhound, cost: 6, most: 3, odds: 4}

# A warband may have one of each that its list names.
hired_swords:
  - {type: Pit Fighter, race: human, learns: [combat, strength, speed]}
  - {type: Ogre Bodyguard, race: ogre, learns: [combat, strength]}
  - {type: Halfling Scout, race: halfling, learns: [shooting, speed]}
  - {type: Warlock, race: human, learns: [academic], lore: lesser, known: 2}
  - {type: Freelancer, race: human, learns: [combat, strength]}
  - {type: Elf Ranger, race: elf, learns: [shooting, speed, elf]}
  - {type: Troll Slayer, race: dwarf, learns: [combat, strength, slayer]}
