# Gear for the warband game, in the vocabulary that a config's "define" takes. Prices are in gold crowns.

# Traits that the base game ignores, and a scenario may give a meaning.
tags: [knife_in_the_dark]

gear:
  # Melee weapons. A strength is the weapon's own; a bonus adds to the wielder's.
  - {name: fist, also: [unarmed], kind: melee, bonus: -1, pierce: -1, grip: unwieldy, effects: [{moment: attacks, set: 1}]}
  - {name: dagger, also: [free dagger, knife], kind: melee, cost: 2, pierce: -1}
  - {name: club, also: [mace, hammer, staff], kind: melee, cost: 3, effects: [{moment: stun, add: 1}]}
  - {name: axe, also: [battle axe], kind: melee, cost: 5, pierce: 1}
  - {name: sword, kind: melee, cost: 10, effects: [{moment: parry, add: 1}]}
  - {name: spear, kind: melee, cost: 10, grip: unwieldy, effects: [{moment: strikes_first, when: first_round, add: 1}]}
  - {name: halberd, kind: melee, cost: 10, bonus: 1, grip: two_hands}
  - {name: morning star, kind: melee, cost: 15, grip: unwieldy, effects: [{moment: strength, when: first_round, add: 1}]}
  - {name: flail, kind: melee, cost: 15, grip: two_hands, effects: [{moment: strength, when: first_round, add: 2}]}
  - name: two-handed
    also: [two-handed weapon, double-handed weapon, great weapon, great axe, great sword, great hammer, dhw, 2h, 2h weapon,
      2h sword, 2h axe, 2h hammer, two-handed sword, two-handed axe, two-handed hammer, two-handed mace, two-handed club]
    kind: melee
    cost: 15
    bonus: 2
    grip: two_hands
    effects: [{moment: strikes_last, add: 1}]
  - name: sigmarite warhammer
    also: [sigmarite hammer]
    kind: melee
    cost: 15
    bonus: 1
    effects: [{moment: stun, add: 1}, {moment: wound, foe: [undead, possessed], add: 1}]
  - name: steel whip
    also: [whip]
    kind: melee
    cost: 10
    effects:
      - {moment: parry, theirs: true, ignore: true}
      - {moment: attacks, when: charging, add: 1}
      - {moment: attacks, when: charged, add: 1}
  - name: fighting claws
    also: [eshin fighting claws]
    kind: melee
    cost: 35
    grip: paired
    effects: [{moment: parry, add: 1, reroll: true}]
  - name: weeping blades
    kind: melee
    is: [sword]
    cost: 50
    grip: paired
    effects: [{moment: parry, add: 1}, {moment: poison, add: 1}]
  - name: spiked gauntlet
    kind: melee
    grip: shield
    effects: [{moment: parry, add: 1}, {moment: parry, with: sword, reroll: true}]
  # Warhammer Skirmish's plain weapon, and what beasts and the dead fight with.
  - {name: hand weapon, kind: melee, effects: [{moment: shield, add: 1}]}
  - {name: claws, kind: melee}
  # A material goes before a melee weapon's name, as in gromril axe, and multiplies its price.
  # Its other names are those of a hand weapon made of it.
  - {name: gromril, also: [gromril weapon], kind: material, cost: 4, pierce: 1}
  - {name: ithilmar, also: [ithilmar weapon], kind: material, cost: 3, effects: [{moment: initiative, add: 1}]}

  # Missile weapons. One that is listed twice is a brace.
  - {name: short bow, kind: missile, is: [bow], cost: 5, range: 16, strength: 3}
  - {name: bow, kind: missile, cost: 10, range: 24, strength: 3}
  - {name: long bow, kind: missile, is: [bow], cost: 15, range: 30, strength: 3}
  - {name: elf bow, also: [elven bow], kind: missile, is: [bow], cost: 45, range: 36, strength: 3, pierce: 1}
  - {name: crossbow, kind: missile, cost: 25, range: 30, strength: 4, effects: [{moment: move_or_fire, add: 1}]}
  - name: repeater crossbow
    also: [repeating crossbow]
    kind: missile
    is: [crossbow]
    cost: 40
    range: 24
    strength: 3
    effects: [{moment: rapid_fire, add: 1}]
  - name: crossbow pistol
    also: [hand crossbow]
    kind: missile
    cost: 35
    range: 10
    strength: 4
    hook: snap_shot
    effects: [{moment: reload, ignore: true}] # not even a Pistolier's brace
  - name: sling
    kind: missile
    cost: 2
    range: 18
    strength: 3
    effects: [{moment: rapid_fire, when: [still, short_range], add: 1}]
  - name: throwing stars
    also: [throwing knives, throwing knives/stars, shuriken]
    kind: missile
    cost: 15
    range: 6
    effects: [{moment: long_range, ignore: true}, {moment: moving, ignore: true}]
  - name: blowpipe
    kind: missile
    cost: 25
    range: 8
    strength: 1
    pierce: -1
    hook: stealthy
    effects: [{moment: poison, add: 1}, {moment: critical, ignore: true}]
  - name: pistol
    kind: missile
    is: [black powder]
    cost: 15
    range: 6
    strength: 4
    pierce: 1
    hook: point_blank
    effects: [{moment: reload, add: 1}, {moment: reload, with: brace, add: -1}]
  - name: duelling pistol
    kind: missile
    is: [pistol, black powder]
    cost: 30
    range: 10
    strength: 4
    pierce: 1
    hook: point_blank
    effects: [{moment: reload, add: 1}, {moment: reload, with: brace, add: -1}, {moment: hit, add: 1}]
  - name: warplock pistol
    also: [warplock]
    kind: missile
    is: [pistol, black powder]
    cost: 35
    range: 8
    strength: 5
    pierce: 1
    hook: point_blank
    effects: [{moment: reload, add: 1}, {moment: reload, with: brace, add: -1}]
  - name: handgun
    also: [musket, arquebus]
    kind: missile
    is: [black powder]
    cost: 35
    range: 24
    strength: 4
    pierce: 1
    effects: [{moment: reload, add: 1}, {moment: move_or_fire, add: 1}]
  - name: hochland long rifle
    also: [hunting rifle, long rifle]
    kind: missile
    is: [handgun, black powder]
    cost: 200
    range: 48
    strength: 4
    pierce: 1
    effects: [{moment: reload, add: 1}, {moment: move_or_fire, add: 1}, {moment: closest, ignore: true}]
  - name: blunderbuss
    kind: missile
    is: [black powder]
    cost: 30
    range: 16
    strength: 3
    once: true
    hook: blast
    effects: [{moment: range, ignore: true}, {moment: closest, ignore: true}]
  - name: blessed water
    also: [holy water]
    kind: missile
    cost: 20
    range: 2
    once: true
    only: [undead, possessed]
    hook: hurled
    effects:
      - {moment: long_range, ignore: true}
      - {moment: moving, ignore: true}
      - {moment: wound, set: 1}
      - {moment: critical, ignore: true}
      - {moment: save, theirs: true, ignore: true}
  - name: net
    kind: missile
    cost: 5
    range: 8
    once: true
    hook: snare
    effects: [{moment: long_range, ignore: true}, {moment: moving, ignore: true}]

  # Armour.
  - {name: light armour, kind: armour, cost: 20, save: 6+}
  - {name: heavy armour, kind: armour, cost: 50, save: 5+, heavy: true}
  - {name: ithilmar armour, kind: armour, cost: 90, save: 5+}
  - {name: gromril armour, kind: armour, cost: 150, save: 4+}
  - {name: shield, kind: armour, cost: 5, grip: shield, traits: [shield]}
  - name: buckler
    kind: armour
    cost: 5
    grip: shield
    traits: [buckler]
    effects: [{moment: parry, add: 1}, {moment: parry, with: sword, reroll: true}]
  - {name: helmet, also: [cooking pot], kind: armour, cost: 10, traits: [helmet]}

  # Everything else. Where the price has dice in it, it is their mean.
  - {name: black lotus, kind: item, cost: 13, effects: [{moment: poison, with: main, add: 1}]}
  - name: dark venom
    kind: item
    cost: 37
    effects: [{moment: strength, with: main, add: 1}, {moment: strength, with: main, foe: ignores_poison, add: -1}]
  - {name: crimson shade, kind: item, cost: 38, unless: [undead, possessed], profile: {m: 1, s: 1, i: 2}}
  - {name: mad cap mushrooms, kind: item, cost: 40, unless: [undead, possessed], grants: [frenzy]}
  - {name: mandrake root, kind: item, cost: 28, unless: [undead, possessed], profile: {t: 1}, traits: [no_pain]}
  - {name: tears of shallaya, also: [tears of shallya], kind: item, cost: 17, unless: [undead, possessed], traits: [ignores_poison]}
  - {name: bugman's ale, kind: item, cost: 60, shared: true, effects: [{moment: fear, ignore: true}]}
  - {name: garlic, kind: item, cost: 1, effects: [{moment: dread, foe: vampire, add: 1}]}
  - {name: superior blackpowder, kind: item, cost: 30, effects: [{moment: strength, with: black powder, add: 1}]}
  - {name: lucky charm, kind: item, cost: 10, effects: [{moment: charm, set: 4}]}
  - {name: holy relic, also: [unholy relic, holy (unholy) relic], kind: item, cost: 25, hook: relic}
  - {name: holy tome, kind: item, cost: 135, effects: [{moment: casting, in: prayers, add: 1}]}
  - {name: healing herbs, kind: item, cost: 27, hook: herbs}
  - {name: hunting arrows, kind: item, cost: 28, effects: [{moment: injury, with: bow, add: 1}]}
  - {name: elven cloak, kind: item, cost: 135, effects: [{moment: hit, theirs: true, in: shooting, add: -1}]}
  - {name: cathayan silk clothes, also: [silk cloak], kind: item, cost: 57, hook: finery}
  - {name: lantern, kind: item, cost: 10, effects: [{moment: sight, add: 4}]}
  - {name: lance, kind: item, cost: 40, needs: mounts}
  - {name: barding, kind: item, cost: 80, needs: mounts}
  - {name: horse, kind: item, cost: 40, needs: mounts}
  - {name: warhorse, kind: item, cost: 80, needs: mounts}
  - {name: rope and hook, kind: item, cost: 5, needs: height}
  - {name: halfling cookbook, kind: item, cost: 40, needs: campaign}
  - {name: mordheim map, kind: item, cost: 34, needs: campaign}
  - {name: tome of magic, kind: item, cost: 287, needs: campaign}
