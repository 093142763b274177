scenario: assassin
turn_limit: 6
sentries: 2
tents: 3
alarm_turn: 3
table: {width: 30, depth: 24, scatter: 6}
forces:
  - warriors:
      - {type: skaven assassin, profile: {m: 6, w: 2, a: 3}, save: 5}
      - {type: night runner, count: 2, gear: [sling], cost: 5}
  - warriors:
      - {type: bretonnian lord, profile: {t: 4, ld: 9}}
      - {type: man-at-arms, count: 5}
      - {name: Ogre, count: 1, profile: {m: 6, ws: 3, bs: 2, s: 4, t: 4, w: 3, i: 3, a: 2, ld: 7}, traits: [fear, large]}
