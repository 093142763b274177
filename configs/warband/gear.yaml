# Gear for the warband game.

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
