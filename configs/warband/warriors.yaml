# Warriors for the warband game. Profiles read M WS BS S T W I A Ld.
# Under "rulebook" are special rules that a bare type lacks. The warbands' lists add them.
warriors:
  # Mordheim. One who is given no melee weapon fights with his free dagger.
  # Mercenaries. The Marksman is Reikland's.
  - name: Captain
    also: [Mercenary Captain]
    cost: 60
    experience: 20
    profile: [4, 4, 4, 3, 3, 1, 4, 1, 8]
    traits: [leader, hero]
  - {name: Champion, also: [Mercenary Champion], cost: 35, experience: 8, profile: [4, 4, 3, 3, 3, 1, 3, 1, 7], traits: [hero]}
  - {name: Youngblood, cost: 15, profile: [4, 2, 2, 3, 3, 1, 3, 1, 6], traits: [hero]}
  - {name: Warrior, also: [Mercenary Warrior], cost: 25, profile: [4, 3, 3, 3, 3, 1, 3, 1, 7]}
  - {name: Marksman, cost: 25, profile: [4, 3, 4, 3, 3, 1, 3, 1, 7]}
  - {name: Swordsman, cost: 35, profile: [4, 4, 3, 3, 3, 1, 3, 1, 7], rulebook: [swordsman's training]}

  # The Cult of the Possessed.
  - name: Magister
    cost: 70
    experience: 20
    profile: [4, 4, 4, 3, 3, 1, 3, 1, 8]
    traits: [leader, hero]
    skills: [possessed, wizard]
  - name: Possessed
    also: [The Possessed]
    cost: 90
    experience: 8
    profile: [5, 4, 0, 4, 4, 2, 4, 2, 7]
    traits: [hero, fear]
    skills: [possessed]
    kit: [claws]
  - {name: Mutant, cost: 25, profile: [4, 3, 3, 3, 3, 1, 3, 1, 7], traits: [hero], skills: [possessed]}
  - {name: Brethren, also: [Cultist], cost: 25, profile: [4, 3, 3, 3, 3, 1, 3, 1, 7]}
  - {name: Darksoul, cost: 35, profile: [4, 2, 2, 4, 3, 1, 3, 1, 6], skills: [possessed, crazed]}
  - {name: Beastman, cost: 45, profile: [4, 4, 3, 3, 4, 2, 3, 1, 7]}

  # Witch Hunters.
  - name: Witch Hunter Captain
    cost: 60
    experience: 20
    profile: [4, 4, 4, 3, 3, 1, 4, 1, 8]
    traits: [leader, hero]
    skills: [burn the witch]
  - {name: Witch Hunter, cost: 25, experience: 8, profile: [4, 3, 3, 3, 3, 1, 3, 1, 7], traits: [hero], skills: [burn the witch]}
  - name: Warrior-Priest
    also: [Priest, Warrior-Priest of Sigmar]
    cost: 40
    experience: 12
    profile: [4, 3, 3, 3, 3, 1, 3, 1, 8]
    traits: [hero]
    skills: [prayers]
  - {name: Zealot, cost: 20, profile: [4, 2, 2, 3, 3, 1, 3, 1, 7]}
  - {name: Flagellant, cost: 40, profile: [4, 3, 3, 4, 4, 1, 3, 1, 10], skills: [fanatical]}
  - {name: Warhound, also: [Wardog], cost: 15, profile: [6, 4, 0, 4, 3, 1, 4, 1, 5], traits: [animal], kit: [claws]}

  # Sisters of Sigmar.
  - name: Matriarch
    also: [Sigmarite Matriarch]
    cost: 70
    experience: 20
    profile: [4, 4, 4, 3, 3, 1, 4, 1, 8]
    traits: [leader, hero]
    skills: [prayers]
  - {name: Sister Superior, also: [Sisters Superior], cost: 35, experience: 8, profile: [4, 4, 3, 3, 3, 1, 3, 1, 7], traits: [hero]}
  - {name: Augur, cost: 25, profile: [4, 2, 2, 3, 3, 1, 3, 1, 7], traits: [hero], skills: [blessed sight]}
  - {name: Sigmarite Sister, also: [Sister], cost: 25, profile: [4, 3, 3, 3, 3, 1, 3, 1, 7]}
  - {name: Novice, cost: 15, profile: [4, 2, 2, 3, 3, 1, 3, 1, 6]}

  # Undead.
  - name: Vampire
    cost: 110
    experience: 20
    profile: [6, 4, 4, 4, 4, 2, 5, 2, 8]
    traits: [leader, hero, fear, no_pain, ignores_psychology, ignores_poison]
    skills: [undead, vampire]
  - {name: Necromancer, cost: 35, experience: 8, profile: [4, 3, 3, 3, 3, 1, 3, 1, 7], traits: [hero], skills: [wizard]}
  - {name: Dreg, cost: 20, profile: [4, 2, 2, 3, 3, 1, 3, 1, 7], traits: [hero]}
  - name: Zombie
    also: [Awakened Zombie]
    cost: 15
    profile: [4, 2, 0, 3, 3, 1, 1, 1, 5]
    traits: [fear, cannot_run, no_pain, ignores_psychology, ignores_poison]
    skills: [undead]
    kit: [claws]
  - {name: Ghoul, cost: 40, profile: [4, 2, 2, 3, 4, 1, 3, 2, 5], traits: [fear], kit: [claws]}
  - name: Dire Wolf
    cost: 50
    profile: [9, 3, 0, 4, 3, 1, 2, 1, 4]
    traits: [animal, fear, cannot_run, ferocious, no_pain, ignores_psychology, ignores_poison]
    skills: [undead]
    kit: [claws]

  # Skaven of Clan Eshin.
  - name: Assassin Adept
    cost: 60
    experience: 20
    profile: [6, 4, 4, 4, 3, 1, 5, 1, 7]
    traits: [leader, hero]
    skills: [skaven]
    rulebook: [perfect killer]
  - name: Eshin Sorcerer
    also: [Skaven Sorcerer, Sorcerer]
    cost: 45
    experience: 8
    profile: [5, 3, 3, 3, 3, 1, 4, 1, 6]
    traits: [hero]
    skills: [skaven, wizard]
  - {name: Black Skaven, cost: 40, experience: 8, profile: [6, 4, 3, 4, 3, 1, 5, 1, 6], traits: [hero], skills: [skaven]}
  - {name: Night Runner, cost: 20, profile: [6, 2, 3, 3, 3, 1, 4, 1, 4], traits: [hero], skills: [skaven]}
  - {name: Verminkin, cost: 20, profile: [5, 3, 3, 3, 3, 1, 4, 1, 5], skills: [skaven]}
  - {name: Giant Rat, cost: 15, profile: [6, 2, 0, 3, 3, 1, 4, 1, 4], traits: [animal], skills: [skaven], kit: [claws]}
  - name: Rat Ogre
    cost: 210
    profile: [6, 3, 3, 5, 5, 3, 4, 3, 4]
    traits: [large, fear]
    skills: [skaven, needs a handler]
    kit: [claws]

  # Hired swords, at their fee. Each has a rating of his own, in place of the usual 5.
  - name: Pit Fighter
    cost: 30
    rating: 22
    profile: [4, 4, 3, 4, 4, 1, 4, 2, 7]
    skills: [hired sword]
    kit: [morning star, spiked gauntlet, helmet]
  - name: Ogre Bodyguard
    also: [Ogre]
    cost: 80
    rating: 25
    profile: [6, 3, 2, 4, 4, 3, 3, 2, 7]
    traits: [large, fear]
    skills: [hired sword]
    kit: [sword, club, light armour]
  - name: Halfling Scout
    also: [Halfling]
    cost: 15
    rating: 5
    profile: [4, 2, 4, 2, 2, 1, 4, 1, 8]
    skills: [hired sword]
    kit: [dagger, bow, helmet]
  - {name: Warlock, cost: 30, rating: 16, profile: [4, 2, 2, 3, 3, 1, 4, 1, 8], skills: [hired sword, wizard], kit: [club]}
  - name: Freelancer
    also: [Freelance Knight]
    cost: 50
    rating: 21
    profile: [4, 4, 3, 4, 3, 1, 4, 1, 7]
    skills: [hired sword]
    kit: [sword, heavy armour, shield]
  - name: Elf Ranger
    also: [Elven Ranger]
    cost: 40
    rating: 12
    profile: [5, 4, 5, 3, 3, 1, 6, 1, 8]
    skills: [hired sword, excellent sight]
    kit: [sword, elf bow, elven cloak]
  - name: Troll Slayer
    also: [Dwarf Troll Slayer]
    cost: 25
    rating: 12
    profile: [3, 4, 3, 3, 4, 1, 2, 1, 9]
    skills: [hired sword, deathwish, hard to kill, hard head]
    kit: [axe, axe]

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
