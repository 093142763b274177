# Gear for the warband game.

# Traits that the base game ignores, and a scenario may give a meaning.
tags: [knife_in_the_dark]

gear:
  # Mordheim, priced in gold crowns. A strength is the weapon's own; a bonus adds to the wielder's.
  - {name: dagger, also: [free dagger, knife], kind: melee, cost: 2, pierce: -1}
  - {name: club, also: [mace, hammer, staff], kind: melee, cost: 3, rules: [concussion]}
  - {name: axe, kind: melee, cost: 5, pierce: 1}
  - {name: sword, kind: melee, cost: 10, rules: [parry]}
  - {name: spear, kind: melee, cost: 10, rules: [strikes_first, unwieldy]}
  - {name: halberd, kind: melee, cost: 10, bonus: 1, rules: [two_hands]}
  - {name: two-handed, also: [two-handed weapon, double-handed weapon, double-handed, great weapon, great axe, dhw, 2h], kind: melee, cost: 15, bonus: 2, rules: [two_hands, strikes_last]}
  - {name: weeping blades, kind: melee, cost: 50, rules: [paired, parry, poisoned]}
  - {name: short bow, kind: missile, cost: 5, range: 16, strength: 3}
  - {name: bow, kind: missile, cost: 10, range: 24, strength: 3}
  - {name: long bow, kind: missile, cost: 15, range: 30, strength: 3}
  - {name: crossbow, kind: missile, cost: 25, range: 30, strength: 4, rules: [move_or_fire]}
  - {name: sling, kind: missile, cost: 2, range: 18, strength: 3, rules: [fires_twice]}
  - {name: pistol, kind: missile, cost: 15, range: 6, strength: 4, pierce: 1, rules: [reloads]}
  - {name: throwing stars, also: [throwing knives, throwing knives/stars, shuriken], kind: missile, cost: 15, range: 6, rules: [thrown]}
  - {name: light armour, also: [light armor], kind: armour, cost: 20, save: 6+}
  - {name: heavy armour, also: [heavy armor], kind: armour, cost: 50, save: 5+, heavy: true}
  - {name: shield, kind: armour, cost: 5, traits: [shield]}
  - {name: buckler, kind: armour, cost: 5, traits: [buckler]}
  - {name: helmet, also: [cooking pot], kind: armour, cost: 10, traits: [helmet]}
  # Warhammer Skirmish's plain weapon, and what beasts and the dead fight with.
  - {name: hand weapon, kind: melee, rules: [shield_wall]}
  - {name: claws, kind: melee}
  # A brace is a pistol listed twice. A material goes before a melee weapon's name, as in gromril axe.
  - {name: fist, also: [unarmed], kind: melee, cost: 0}
  - {name: morning star, kind: melee, cost: 15}
  - {name: flail, kind: melee, cost: 15}
  - {name: sigmarite warhammer, also: [sigmarite hammer], kind: melee, cost: 15}
  - {name: steel whip, also: [whip], kind: melee, cost: 10}
  - {name: fighting claws, also: [eshin fighting claws], kind: melee, cost: 35, rules: [paired]}
  - {name: spiked gauntlet, kind: melee, cost: 0}
  - {name: elf bow, also: [elven bow], kind: missile, cost: 45, range: 36, strength: 3}
  - {name: repeater crossbow, also: [repeating crossbow], kind: missile, cost: 40, range: 24, strength: 3}
  - {name: crossbow pistol, also: [hand crossbow], kind: missile, cost: 35, range: 10, strength: 4}
  - {name: blowpipe, kind: missile, cost: 25, range: 8, strength: 1}
  - {name: duelling pistol, also: [dueling pistol], kind: missile, cost: 30, range: 10, strength: 4}
  - {name: warplock pistol, also: [warplock], kind: missile, cost: 35, range: 8, strength: 5}
  - {name: handgun, also: [musket, arquebus], kind: missile, cost: 35, range: 24, strength: 4}
  - {name: hochland long rifle, also: [hunting rifle, long rifle], kind: missile, cost: 200, range: 48, strength: 4}
  - {name: blunderbuss, kind: missile, cost: 30, range: 16, strength: 3}
  - {name: blessed water, also: [holy water], kind: missile, cost: 20, range: 6, strength: 3}
  - {name: net, kind: missile, cost: 5, range: 8, strength: 3}
  - {name: ithilmar armour, also: [ithilmar armor], kind: armour, cost: 90, save: 5+}
  - {name: gromril armour, also: [gromril armor], kind: armour, cost: 150, save: 4+}
  - {name: gromril, also: [gromril weapon], kind: material, cost: 4}
  - {name: ithilmar, also: [ithilmar weapon], kind: material, cost: 3}
  - {name: black lotus, kind: item, cost: 13}
  - {name: dark venom, kind: item, cost: 37}
  - {name: crimson shade, kind: item, cost: 38}
  - {name: mad cap mushrooms, kind: item, cost: 40}
  - {name: mandrake root, kind: item, cost: 28}
  - {name: tears of shallaya, also: [tears of shallya], kind: item, cost: 17}
  - {name: bugman's ale, kind: item, cost: 60}
  - {name: garlic, kind: item, cost: 1}
  - {name: superior blackpowder, kind: item, cost: 30}
  - {name: lucky charm, kind: item, cost: 10}
  - {name: holy relic, also: [unholy relic], kind: item, cost: 25}
  - {name: holy tome, kind: item, cost: 135}
  - {name: healing herbs, kind: item, cost: 27}
  - {name: hunting arrows, kind: item, cost: 28}
  - {name: elven cloak, kind: item, cost: 135}
  - {name: cathayan silk clothes, also: [silk cloak], kind: item, cost: 57}
  - {name: lantern, kind: item, cost: 10}
  - {name: lance, kind: item, cost: 40, needs: mounts}
  - {name: barding, kind: item, cost: 80, needs: mounts}
  - {name: horse, kind: item, cost: 40, needs: mounts}
  - {name: warhorse, kind: item, cost: 80, needs: mounts}
  - {name: rope and hook, also: [rope & hook], kind: item, cost: 5, needs: height}
  - {name: halfling cookbook, kind: item, cost: 40, needs: campaign}
  - {name: mordheim map, kind: item, cost: 34, needs: campaign}
  - {name: tome of magic, kind: item, cost: 287, needs: campaign}
