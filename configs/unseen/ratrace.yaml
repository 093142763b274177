# Forces that no champion trains on, or could draw at random: beastmen, and a mob of orcs with a troll.
scenario: ratrace
forces:
  - name: Beastmen
    warriors:
      - name: Chieftain
        profile: {m: 5, ws: 4, bs: 3, s: 4, t: 4, w: 1, i: 4, a: 1, ld: 7}
        traits: [leader, hero]
        gear: [axe, sword, helmet]
      - {name: Gor, count: 4, profile: {m: 5, ws: 4, bs: 3, s: 3, t: 4, w: 1, i: 3, a: 1, ld: 6}, gear: [club, dagger]}
      - {name: Ungor, count: 5, profile: {m: 5, ws: 3, bs: 3, s: 3, t: 3, w: 1, i: 3, a: 1, ld: 6}, gear: [spear]}
      - {name: Hound, count: 2, profile: {m: 7, ws: 4, bs: 0, s: 4, t: 3, w: 1, i: 3, a: 1, ld: 5}, traits: [animal], gear: [claws]}
  - name: Orc mob
    warriors:
      - name: Boss
        profile: {m: 4, ws: 4, bs: 4, s: 4, t: 4, w: 1, i: 3, a: 1, ld: 8}
        traits: [leader, hero]
        gear: [axe, shield]
      - {name: Orc, count: 6, profile: {m: 4, ws: 3, bs: 3, s: 3, t: 4, w: 1, i: 2, a: 1, ld: 7}, gear: [club, dagger]}
      - {name: Goblin, count: 4, profile: {m: 4, ws: 2, bs: 3, s: 3, t: 3, w: 1, i: 3, a: 1, ld: 5}, gear: [short bow]}
      - name: Troll
        profile: {m: 6, ws: 3, bs: 1, s: 5, t: 4, w: 3, i: 1, a: 3, ld: 4}
        traits: [large, fear]
        gear: [claws]
