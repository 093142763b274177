# Skills, special rules, mutations, injuries and spells, in the vocabulary that a config's "define" takes.

# What the hook summon brings.
summoned: {type: giant rat, name: Summoned Rat}

abilities:
  - {name: strike to injure, kind: skill, list: combat, effects: [{moment: injury, in: melee, add: 1}]}
  - name: combat master
    kind: skill
    list: combat
    effects: [{moment: attacks, when: outnumbered, add: 1}, {moment: all_alone, ignore: true}]
  - {name: web of steel, kind: skill, list: combat, effects: [{moment: critical, in: melee, add: 1}]}
  - name: expert swordsman
    kind: skill
    list: combat
    effects: [{moment: hit, with: sword, when: charging, reroll: true}]
  - {name: step aside, kind: skill, list: combat, effects: [{moment: ward, in: melee, set: 5}]}
  - {name: weapons training, also: [weapons traning], kind: skill, list: combat, needs: campaign}

  - name: quick shot
    kind: skill
    list: shooting
    effects: [{moment: shots, with: bow, add: 1}, {moment: shots, with: crossbow, when: still, add: 1}]
  - name: pistolier
    also: [pistoleer]
    kind: skill
    list: shooting
    effects:
      - {moment: shots, with: brace, add: 1}
      - {moment: reload, with: pistol, add: -1}
      - {moment: reload, with: brace, add: 2}
  - {name: eagle eyes, kind: skill, list: shooting, effects: [{moment: range, add: 6}]}
  - {name: nimble, kind: skill, list: shooting, effects: [{moment: move_or_fire, ignore: true}]}
  - {name: trick shooter, kind: skill, list: shooting, effects: [{moment: cover, ignore: true}]}
  - {name: hunter, kind: skill, list: shooting, effects: [{moment: reload, with: handgun, ignore: true}]}
  - {name: knife-fighter, kind: skill, list: shooting, effects: [{moment: shots, with: throwing stars, add: 2}]}
  - {name: weapons expert, kind: skill, list: shooting, needs: campaign}

  - {name: battle tongue, kind: skill, list: academic, unless: [undead], effects: [{moment: command, add: 6}]}
  - {name: sorcery, kind: skill, list: academic, effects: [{moment: casting, in: spells, add: 1}]}
  - {name: warrior wizard, kind: skill, list: academic, effects: [{moment: casting_armour, ignore: true}]}
  - {name: arcane lore, kind: skill, list: academic, needs: campaign}
  - {name: streetwise, kind: skill, list: academic, needs: campaign}
  - {name: haggle, kind: skill, list: academic, needs: campaign}
  - {name: wyrdstone hunter, kind: skill, list: academic, needs: campaign}

  - {name: mighty blow, kind: skill, list: strength, effects: [{moment: strength, in: melee, add: 1}]}
  - name: pit fighter
    kind: skill
    list: strength
    effects: [{moment: weapon_skill, when: in_ruins, add: 1}, {moment: attacks, when: in_ruins, add: 1}]
  - {name: resilient, kind: skill, list: strength, effects: [{moment: toughness, in: melee, add: 1}]}
  - {name: fearsome, kind: skill, list: strength, traits: [fear]}
  - {name: strongman, kind: skill, list: strength, effects: [{moment: strikes_last, ignore: true}]}
  - {name: unstoppable charge, kind: skill, list: strength, effects: [{moment: weapon_skill, when: charging, add: 1}]}

  - {name: leap, kind: skill, list: speed, hook: leap}
  - {name: sprint, kind: skill, list: speed, traits: [sprint]}
  - {name: acrobat, kind: skill, list: speed, needs: height}
  - {name: lightning reflexes, kind: skill, list: speed, effects: [{moment: strikes_first, when: charged, add: 1}]}
  - {name: jump up, kind: skill, list: speed, effects: [{moment: knockdown, ignore: true}]}
  - {name: dodge, kind: skill, list: speed, effects: [{moment: dodge, in: shooting, set: 5}]}
  - {name: scale sheer surfaces, kind: skill, list: speed, needs: height}

  - name: sign of sigmar
    kind: skill
    list: sisters
    effects: [{moment: attacks, theirs: true, when: first_round, foe: [undead, possessed], add: -1}]
  - {name: protection of sigmar, kind: skill, list: sisters, effects: [{moment: dispel, in: spells, set: 4}]}
  - {name: utter determination, kind: skill, list: sisters, effects: [{moment: rout, reroll: true}]}
  - name: righteous fury
    kind: skill
    list: sisters
    unless: [ignores_psychology]
    effects: [{moment: hit, in: melee, when: first_round, foe: unholy, reroll: true}]
  - {name: absolute faith, kind: skill, list: sisters, effects: [{moment: fear, reroll: true}, {moment: all_alone, ignore: true}]}

  - {name: black hunger, kind: skill, list: skaven, target: self, until: end_of_turn, hook: hunger, effects: [{moment: attacks, add: 1}]}
  - {name: tail fighting, kind: skill, list: skaven, effects: [{moment: hands, add: 1}]}
  - {name: wall runner, kind: skill, list: skaven, needs: height}
  - {name: infiltration, also: [infiltrate], kind: skill, list: skaven, traits: [infiltrate]}
  - name: art of silent death
    kind: skill
    list: skaven
    effects:
      - {moment: critical_range, in: melee, add: 1}
      - {moment: attacks, with: [fist, fighting claws], add: 1}
      - {moment: attacks, with: fist, set: 12}
      - {moment: strength, with: fist, add: 1}
      - {moment: save, theirs: true, with: fist, add: -1}

  - {name: fey, kind: skill, list: elf, effects: [{moment: resist, in: spells, set: 4}]}
  - {name: luck, kind: skill, list: elf, hook: luck}

  - name: ferocious charge
    kind: skill
    list: slayer
    effects: [{moment: attacks, when: charging, double: true}, {moment: hit, in: melee, when: charging, add: -1}]
  - {name: monster slayer, kind: skill, list: slayer, effects: [{moment: wound, in: melee, set: 4}]}
  - {name: berserker, kind: skill, list: slayer, effects: [{moment: hit, in: melee, when: charging, add: 1}]}

  - {name: daemon soul, kind: skill, list: mutation, cost: 20, effects: [{moment: resist, set: 4}]}
  - {name: blackblood, kind: skill, list: mutation, cost: 30, hook: blackblood}
  - {name: spines, kind: skill, list: mutation, cost: 35, hook: spines}
  - name: tentacle
    kind: skill
    list: mutation
    cost: 35
    effects: [{moment: attacks, theirs: true, when: first_foe, add: -1}, {moment: hands, add: -1}]
  - {name: cloven hoofs, kind: skill, list: mutation, cost: 40, profile: {m: 1}}
  - {name: extra arm, kind: skill, list: mutation, cost: 40, effects: [{moment: hands, add: 1}]}
  - {name: hideous, kind: skill, list: mutation, cost: 40, traits: [fear]}
  - name: scorpion tail
    kind: skill
    list: mutation
    cost: 40
    grip: none
    strength: 5
    effects: [{moment: strength, foe: ignores_poison, add: -3}]
  - {name: great claw, kind: skill, list: mutation, cost: 50, grip: none, bonus: 1, effects: [{moment: hands, add: -1}]}

  - {name: leg wound, kind: skill, list: injury, profile: {m: -1}}
  - {name: severe arm wound, also: [arm wound], kind: skill, list: injury, effects: [{moment: hands, add: -1}]}
  - {name: smashed leg, kind: skill, list: injury, traits: [cannot_run]}
  - {name: chest wound, kind: skill, list: injury, profile: {t: -1}}
  - {name: blinded in one eye, also: [blind in one eye], kind: skill, list: injury, profile: {bs: -1}}
  - {name: old battle wound, kind: skill, list: injury, hook: old_wound}
  - {name: nervous condition, kind: skill, list: injury, profile: {i: -1}}
  - {name: hand injury, kind: skill, list: injury, profile: {ws: -1}}
  - name: bitter enmity
    also: [bitter emity]
    kind: skill
    list: injury
    unless: [ignores_psychology]
    effects: [{moment: hit, in: melee, when: first_round, foe: leader, reroll: true}]
  - {name: hardened, kind: skill, list: injury, effects: [{moment: fear, ignore: true}]}
  - {name: horrible scars, kind: skill, list: injury, traits: [fear]}
  - {name: deep wound, kind: skill, list: injury, needs: campaign}
  - {name: misses next game, also: [miss next game, light arm wound], kind: skill, list: injury, needs: campaign}

  - name: frenzy
    also: [frenzied, 'madness: frenzy']
    kind: skill
    list: psychology
    unless: [ignores_psychology]
    until: down
    hook: berserk
    effects:
      - {moment: attacks, double: true}
      - {moment: fear, ignore: true}
      - {moment: all_alone, ignore: true}
      - {moment: stupidity, ignore: true}
  - name: stupidity
    also: [stupid, 'madness: stupidity']
    kind: skill
    list: psychology
    unless: [ignores_psychology]
    effects: [{moment: stupidity, add: 1}]
  - name: hatred
    also: [hate]
    kind: skill
    list: psychology
    unless: [ignores_psychology]
    effects: [{moment: hit, in: melee, when: first_round, reroll: true}]
  - {name: fear, also: [cause fear, causes fear], kind: skill, list: psychology, traits: [fear]}
  - {name: immune to fear, kind: skill, list: psychology, effects: [{moment: fear, ignore: true}]}
  - {name: immune to psychology, also: [immune to psycology], kind: skill, list: psychology, traits: [ignores_psychology]}

  - {name: leader, kind: skill, list: special, traits: [leader]}
  - {name: large target, also: [large], kind: skill, list: special, traits: [large]}
  - {name: animal, kind: skill, list: special, traits: [animal]}
  - {name: no pain, kind: skill, list: special, traits: [no_pain]}
  - {name: immune to poison, also: [imune to poison], kind: skill, list: special, traits: [ignores_poison]}
  - {name: immune to psychology and poison, kind: skill, list: special, traits: [ignores_psychology, ignores_poison]}
  - {name: may not run, also: [cannot run, can't run], kind: skill, list: special, traits: [cannot_run]}
  - {name: charge, also: [slavering charge], kind: skill, list: special, traits: [ferocious]}
  - {name: reikland discipline, kind: skill, list: special, effects: [{moment: command, add: 6}]}
  - name: burn the witch
    kind: skill
    list: special
    unless: [ignores_psychology]
    effects: [{moment: hit, in: melee, when: first_round, foe: wizard, reroll: true}]
  - name: fanatical
    also: [fanatic]
    kind: skill
    list: special
    effects: [{moment: leadership, ignore: true}, {moment: command, ignore: true}]
  - {name: crazed, kind: skill, list: special, effects: [{moment: leadership, ignore: true}]}
  - name: blessed sight
    kind: skill
    list: special
    effects: [{moment: hit, reroll: true}, {moment: test, reroll: true}, {moment: leadership, reroll: true}]
  - {name: perfect killer, kind: skill, list: special, effects: [{moment: save, theirs: true, add: -1}]}
  - {name: swordsman's training, kind: skill, list: special, effects: [{moment: hit, with: sword, when: charging, reroll: true}]}
  - {name: needs a handler, kind: skill, list: special, effects: [{moment: stupidity, add: 1}, {moment: handler, add: 6}]}
  - {name: hired sword, kind: skill, list: special, effects: [{moment: command, ignore: true}]}
  - {name: excellent sight, kind: skill, list: special, effects: [{moment: sight, double: true}]}
  - {name: deathwish, kind: skill, list: special, traits: [ignores_psychology]}
  - {name: hard to kill, kind: skill, list: special, effects: [{moment: kill, theirs: true, add: -1}]}
  - {name: hard head, kind: skill, list: special, effects: [{moment: stun, theirs: true, ignore: true}]}
  - {name: undead, kind: skill, list: special, traits: [undead]}
  - {name: vampire, kind: skill, list: special, traits: [vampire]}
  - {name: possessed, kind: skill, list: special, traits: [possessed]}
  - {name: skaven, kind: skill, list: special, traits: [skaven]}
  - {name: wizard, also: [spell caster], kind: skill, list: special, traits: [wizard]}
  - {name: prayers, also: [prayer user, pray user, priest], kind: skill, list: special, traits: [priest]}
  - {name: seeker, kind: skill, list: special, needs: campaign}
  - {name: cook, kind: skill, list: special, needs: campaign}
  - {name: no brain, kind: skill, list: special, needs: campaign}
  - {name: unliving, kind: skill, list: special, needs: campaign}
  - {name: pack size, kind: skill, list: special, needs: campaign}
  - {name: mutations, kind: skill, list: special, needs: campaign}

  - name: the hammer of sigmar
    kind: prayer
    list: sigmar
    difficulty: 7
    target: self
    until: failed_casting
    effects: [{moment: strength, in: melee, add: 2}, {moment: damage, in: melee, add: 1}]
  - name: hearts of steel
    kind: prayer
    list: sigmar
    difficulty: 8
    target: friends
    range: 8
    until: down
    effects: [{moment: fear, ignore: true}, {moment: all_alone, ignore: true}, {moment: rout, add: 1}]
  - name: soulfire
    kind: prayer
    list: sigmar
    difficulty: 9
    target: enemies
    range: 4
    hits: 1
    strength: 3
    effects: [{moment: strength, foe: [undead, possessed], add: 2}, {moment: save, theirs: true, ignore: true}]
  - name: shield of faith
    kind: prayer
    list: sigmar
    difficulty: 6
    target: self
    until: failed_roll
    effects: [{moment: resist, in: spells, set: 1}]
  - {name: healing hand, kind: prayer, list: sigmar, difficulty: 5, target: friend, range: 2, hook: heal}
  - name: armour of righteousness
    kind: prayer
    list: sigmar
    difficulty: 9
    target: self
    until: next_shooting
    traits: [fear]
    effects: [{moment: save, set: 2}]

  - name: lifestealer
    kind: spell
    list: necromancy
    difficulty: 10
    target: enemy
    range: 6
    unless: [undead, possessed]
    hits: 1
    hook: drain
    effects: [{moment: wound, set: 1}, {moment: save, theirs: true, ignore: true}]
  - name: re-animation
    also: [re-animatiom]
    kind: spell
    list: necromancy
    difficulty: 5
    target: friend
    range: 6
    only: [undead]
    unless: [leader, hero, animal]
    hook: raise
  - {name: death vision, kind: spell, list: necromancy, difficulty: 6, target: self, until: battle, traits: [fear]}
  - {name: spell of doom, kind: spell, list: necromancy, difficulty: 9, target: enemy, range: 12, hook: doom}
  - name: call of vanhel
    kind: spell
    list: necromancy
    difficulty: 6
    target: friend
    range: 6
    only: [undead]
    unless: [hero]
    hook: spur
  - {name: spell of awakening, kind: spell, list: necromancy, needs: campaign}

  - {name: vision of torment, kind: spell, list: chaos, difficulty: 10, target: closest_enemy, range: 6, hook: torment}
  - name: eye of god
    kind: spell
    list: chaos
    difficulty: 7
    target: friend
    range: 6
    once: true
    until: battle
    profile: {a: 1}
    hook: gamble
  - {name: dark blood, kind: spell, list: chaos, difficulty: 8, target: first_in_line, range: 8, hits: D3, strength: 5, hook: recoil}
  - {name: lure of chaos, kind: spell, list: chaos, difficulty: 9, target: closest_enemy, range: 12, hook: lure}
  - {name: wings of darkness, kind: spell, list: chaos, difficulty: 7, target: self, range: 12, hook: fly}
  - name: word of pain
    kind: spell
    list: chaos
    difficulty: 7
    target: everyone
    range: 3
    hits: 1
    strength: 3
    effects: [{moment: save, theirs: true, ignore: true}]

  - {name: fires of u'zhul, kind: spell, list: lesser, difficulty: 7, target: first_in_line, range: 18, hits: 1, strength: 4}
  - {name: flight of zimmeran, kind: spell, list: lesser, difficulty: 7, target: self, range: 12, hook: fly}
  - name: dread of aramar
    kind: spell
    list: lesser
    difficulty: 7
    target: enemy
    range: 12
    unless: [undead, fear, ignores_psychology]
    hook: terrify
  - {name: silver arrows of arha, kind: spell, list: lesser, difficulty: 7, target: enemy, range: 24, hits: D6+2, strength: 3, hook: aimed}
  - name: luck of shemtek
    kind: spell
    list: lesser
    difficulty: 6
    target: self
    until: next_turn
    effects:
      - {moment: hit, reroll: true}
      - {moment: wound, reroll: true}
      - {moment: save, reroll: true}
      - {moment: parry, reroll: true}
      - {moment: test, reroll: true}
      - {moment: leadership, reroll: true}
  - name: sword of rezhebel
    kind: spell
    list: lesser
    difficulty: 8
    target: self
    until: failed_leadership
    profile: {ws: 2, s: 2, a: 1}

  - {name: warpfire, kind: spell, list: horned_rat, difficulty: 8, target: first_in_line, range: 8, hits: D3, strength: 4, hook: splash}
  - {name: children of the horned rat, kind: spell, list: horned_rat, target: self, range: 6, hook: summon}
  - {name: gnawdoom, kind: spell, list: horned_rat, difficulty: 7, target: enemy, range: 8, hits: 2D6, strength: 1}
  - name: black fury
    kind: spell
    list: horned_rat
    difficulty: 8
    target: self
    range: 12
    until: end_of_turn
    profile: {s: 1, a: 2}
    hook: pounce
  - {name: eye of the warp, kind: spell, list: horned_rat, difficulty: 8, target: enemies, hits: 1, strength: 3, hook: repel}
  - {name: sorcerer's curse, kind: spell, list: horned_rat, difficulty: 6, target: enemy, range: 12, hook: curse}
