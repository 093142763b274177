# Gear, warriors and warbands for the warband game. Profiles read M WS BS S T W I A Ld.

# Traits that the base game ignores, and a scenario may give a meaning.
tags: [knife_in_the_dark]

gear:
  # Mordheim, priced in gold crowns. A strength is the weapon's own; a bonus adds to the wielder's.
  - {name: dagger, kind: melee, cost: 2, pierce: -1}
  - {name: club, kind: melee, cost: 3, rules: [concussion]}
  - {name: axe, kind: melee, cost: 5, pierce: 1}
  - {name: sword, kind: melee, cost: 10, rules: [parry]}
  - {name: spear, kind: melee, cost: 10, rules: [strikes_first, unwieldy]}
  - {name: halberd, kind: melee, cost: 10, bonus: 1, rules: [two_hands]}
  - {name: two-handed, kind: melee, cost: 15, bonus: 2, rules: [two_hands, strikes_last]}
  - {name: weeping blades, kind: melee, cost: 50, rules: [paired, parry, poisoned]}
  - {name: short bow, kind: missile, cost: 5, range: 16, strength: 3}
  - {name: bow, kind: missile, cost: 10, range: 24, strength: 3}
  - {name: long bow, kind: missile, cost: 15, range: 30, strength: 3}
  - {name: crossbow, kind: missile, cost: 25, range: 30, strength: 4, rules: [move_or_fire]}
  - {name: sling, kind: missile, cost: 2, range: 18, strength: 3, rules: [fires_twice]}
  - {name: pistol, kind: missile, cost: 15, range: 6, strength: 4, pierce: 1, rules: [reloads]}
  - {name: throwing stars, kind: missile, cost: 15, range: 6, rules: [thrown]}
  - {name: light armour, kind: armour, cost: 20, save: 6+}
  - {name: heavy armour, kind: armour, cost: 50, save: 5+, heavy: true}
  - {name: shield, kind: armour, cost: 5, traits: [shield]}
  - {name: buckler, kind: armour, cost: 5, traits: [buckler]}
  - {name: helmet, kind: armour, cost: 10, traits: [helmet]}
  # Warhammer Skirmish's plain weapon, and what beasts and the dead fight with.
  - {name: hand weapon, kind: melee, rules: [shield_wall]}
  - {name: claws, kind: melee}

warriors:
  # Mordheim. One who is given no melee weapon fights with his free dagger.
  - {name: Captain, cost: 60, experience: 20, profile: [4, 4, 4, 3, 3, 1, 4, 1, 8], traits: [leader, hero]}
  - {name: Champion, cost: 35, experience: 8, profile: [4, 4, 3, 3, 3, 1, 3, 1, 7], traits: [hero]}
  - {name: Youngblood, cost: 15, profile: [4, 2, 2, 3, 3, 1, 3, 1, 6], traits: [hero]}
  - {name: Warrior, cost: 25, profile: [4, 3, 3, 3, 3, 1, 3, 1, 7]}
  - {name: Marksman, cost: 25, profile: [4, 3, 4, 3, 3, 1, 3, 1, 7]}
  - {name: Swordsman, cost: 35, profile: [4, 4, 3, 3, 3, 1, 3, 1, 7]}
  - {name: Warhound, cost: 15, profile: [6, 4, 0, 4, 3, 1, 4, 1, 5], traits: [animal], kit: [claws]}
  - {name: Assassin Adept, cost: 60, experience: 20, profile: [6, 4, 4, 4, 3, 1, 5, 1, 7], traits: [leader, hero]}
  - {name: Black Skaven, cost: 40, experience: 8, profile: [6, 4, 3, 4, 3, 1, 5, 1, 6], traits: [hero]}
  - {name: Night Runner, cost: 20, profile: [6, 2, 3, 3, 3, 1, 4, 1, 4], traits: [hero]}
  - {name: Verminkin, cost: 20, profile: [5, 3, 3, 3, 3, 1, 4, 1, 5]}
  - {name: Giant Rat, cost: 15, profile: [6, 2, 0, 3, 3, 1, 4, 1, 4], traits: [animal], kit: [claws]}
  - name: Vampire
    cost: 110
    experience: 20
    profile: [6, 4, 4, 4, 4, 2, 5, 2, 8]
    traits: [leader, hero, fear, no_pain, ignores_psychology, ignores_poison]
  - {name: Necromancer, cost: 35, experience: 8, profile: [4, 3, 3, 3, 3, 1, 3, 1, 7], traits: [hero]}
  - {name: Dreg, cost: 20, profile: [4, 2, 2, 3, 3, 1, 3, 1, 7], traits: [hero]}
  - name: Zombie
    cost: 15
    profile: [4, 2, 0, 3, 3, 1, 1, 1, 5]
    traits: [fear, cannot_run, no_pain, ignores_psychology, ignores_poison]
    kit: [claws]
  - {name: Ghoul, cost: 40, profile: [4, 2, 2, 3, 4, 1, 3, 2, 5], traits: [fear], kit: [claws]}
  - name: Dire Wolf
    cost: 50
    profile: [9, 3, 0, 4, 3, 1, 2, 1, 4]
    traits: [animal, fear, cannot_run, ferocious, no_pain, ignores_psychology, ignores_poison]
    kit: [claws]

  # Warhammer Skirmish, priced in points with their kit. Where a name is taken above, theirs holds in that game only.
  - name: Skaven Assassin
    game: skirmish
    cost: 105
    profile: [6, 6, 5, 4, 4, 2, 8, 3, 8]
    traits: [leader, hero, poison, knife_in_the_dark]
    kit: [hand weapon, hand weapon, throwing stars]
  - name: Dark Elf Assassin
    game: skirmish
    cost: 125
    profile: [6, 9, 9, 4, 3, 2, 10, 3, 10]
    traits: [leader, hero, poison, knife_in_the_dark]
    kit: [hand weapon, hand weapon]
  - {name: Night Runner, game: skirmish, cost: 5, profile: [6, 3, 3, 3, 3, 1, 5, 1, 6], kit: [hand weapon]}
  - name: Bretonnian Lord
    game: skirmish
    cost: 110
    profile: [4, 6, 3, 4, 4, 3, 6, 4, 9]
    traits: [leader, hero]
    kit: [hand weapon, heavy armour, shield]
  - {name: Paladin, game: skirmish, cost: 60, profile: [4, 5, 3, 4, 4, 2, 5, 3, 8], traits: [hero], kit: [hand weapon, heavy armour, shield]}
  - {name: Man-at-arms, game: skirmish, cost: 5, profile: [4, 2, 2, 3, 3, 1, 3, 1, 5], kit: [halberd, light armour, shield]}
  - {name: Peasant Bowman, game: skirmish, cost: 6, profile: [4, 2, 3, 3, 3, 1, 3, 1, 5], kit: [hand weapon, long bow]}

warbands:
  # Forces for the sleeping camp.
  - preset: skaven_assassin
    game: skirmish
    name: Clan Eshin
    warriors:
      - {type: skaven assassin}
      - {type: night runner, count: 2, gear: [hand weapon]}
  - preset: dark_elf_assassin
    game: skirmish
    name: Temple of Khaine
    warriors:
      - {type: dark elf assassin}
      - {name: Acolyte, count: 2, cost: 9, profile: {m: 5, ws: 4, bs: 4, s: 3, t: 3, w: 1, i: 5, a: 1, ld: 8}, gear: [hand weapon, hand weapon]}
  - preset: desperado
    game: skirmish
    name: Dogs of War
    warriors:
      - name: Desperado
        cost: 90
        profile: {m: 4, ws: 6, bs: 5, s: 4, t: 4, w: 3, i: 6, a: 4, ld: 9}
        traits: [leader, hero]
        gear: [hand weapon, hand weapon, throwing stars]
      - {name: Duellist, count: 4, cost: 5, profile: {m: 4, ws: 4, bs: 3, s: 3, t: 3, w: 1, i: 4, a: 1, ld: 7}, gear: [hand weapon, hand weapon]}
  - preset: bretonnians
    game: skirmish
    name: The Duke's camp
    warriors:
      - {type: bretonnian lord}
      - {type: man-at-arms, count: 7}
      - {type: peasant bowman, count: 5}

  # Mordheim warbands of up to 500 gold crowns.
  - preset: mercenaries
    name: Mercenaries
    warriors:
      - {type: captain, gear: [sword, dagger, pistol, helmet]}
      - {type: champion, count: 2, gear: [club, dagger]}
      - {type: youngblood, count: 2, gear: [club, dagger]}
      - {type: warrior, count: 4, gear: [club, dagger]}
      - {type: marksman, count: 3, gear: [bow]}
      - {type: swordsman, gear: [sword, dagger]}
      - {type: warhound, count: 2}
  - preset: skaven
    name: Skaven
    warriors:
      - {type: assassin adept, gear: [weeping blades, sling]}
      - {type: black skaven, count: 2, gear: [sword, dagger, sling]}
      - {type: night runner, count: 2, gear: [club, dagger, sling]}
      - {type: verminkin, count: 6, gear: [club, dagger]}
      - {type: giant rat, count: 3}
  - preset: skaven_pack
    name: Skaven
    warriors:
      - {type: assassin adept, gear: [weeping blades, sling]}
      - {type: black skaven, count: 2, gear: [sword, dagger, sling]}
      - {type: night runner, count: 2, gear: [club, dagger, sling]}
      - {type: verminkin, count: 8, gear: [club, dagger]}
      - {type: giant rat, count: 3}
  - preset: undead
    name: Undead
    warriors:
      - {type: vampire, gear: [sword, dagger]}
      - {type: necromancer, gear: [club, dagger, bow]}
      - {type: dreg, count: 3, gear: [club, dagger]}
      - {type: ghoul, count: 3}
      - {type: zombie, count: 4}
      - {type: dire wolf}

  # Seasoned forces for an assassination: killers who are deadly up close, and a watch that must find them first.
  - preset: eshin_cell
    name: Eshin cell
    warriors:
      - {type: assassin adept, experience: 32, profile: {a: 3}, traits: [sprint], gear: [weeping blades, sling]}
      - {type: black skaven, count: 2, experience: 14, profile: {ws: 5, a: 2}, gear: [weeping blades, sling]}
      - {type: night runner, gear: [club, dagger, sling]}
      - {type: verminkin, gear: [club, dagger, sling]}
  - preset: mercenary_watch
    name: Mercenary watch
    warriors:
      - {type: captain, experience: 30, gear: [sword, crossbow]}
      - {type: champion, experience: 14, gear: [crossbow]}
      - {type: marksman, count: 3, experience: 4, gear: [crossbow]}
      - {type: warhound, count: 3}
