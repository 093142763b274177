# Forces that no champion trains on, or could draw at random: elves, who stalk a band of orcs.
scenario: assassination
forces:
  - name: Shadow walkers
    warriors:
      - name: Shade Lord
        profile: {m: 5, ws: 5, bs: 5, s: 4, t: 3, w: 1, i: 7, a: 3, ld: 9}
        traits: [leader, hero]
        gear: [sword, sword, long bow]
      - {name: Shade, count: 3, profile: {m: 5, ws: 5, bs: 4, s: 3, t: 3, w: 1, i: 6, a: 2, ld: 8}, traits: [hero], gear: [sword, dagger, bow]}
  - name: Orc mob
    warriors:
      - name: Boss
        profile: {m: 4, ws: 4, bs: 4, s: 4, t: 4, w: 1, i: 3, a: 1, ld: 8}
        traits: [leader, hero]
        experience: 20
        gear: [axe, shield]
      - {name: Big 'Un, profile: {m: 4, ws: 4, bs: 3, s: 3, t: 4, w: 1, i: 3, a: 1, ld: 7}, traits: [hero], gear: [halberd]}
      - {name: Orc, count: 3, profile: {m: 4, ws: 3, bs: 3, s: 3, t: 4, w: 1, i: 2, a: 1, ld: 7}, gear: [club, bow]}
      - {name: Goblin, count: 2, profile: {m: 4, ws: 2, bs: 3, s: 3, t: 3, w: 1, i: 3, a: 1, ld: 5}, gear: [spear, short bow]}
