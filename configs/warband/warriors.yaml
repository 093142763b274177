# Warriors for the warband game. Profiles read M WS BS S T W I A Ld.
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
