scenario: snatch
turns: 2
play_on: [4]
turn_limit: 4
hostages: 2
table: {width: 48, depth: 48, scatter: 8}
gear:
  - {name: mortar, kind: heavy, range: 48, strength: 4, ap: 6, shots: 1, rules: [blast]}
forces:
  - units:
      - warriors: [{type: chaos marine, count: 4, base: 1, save: 3}, {type: chaos marine, gear: [mortar]}]
      - {warriors: [{type: dreadnought, armour: [12, 12, 10], base: 2}], at: [6, 6]}
  - units:
      - warriors: [{type: warrior, count: 5, invulnerable: 5, profile: {ws: 4, bs: 4, s: 3, t: 3, w: 1, i: 5, a: 1, ld: 8}}]
      - warriors: [{type: scourge, count: 3, cover: 5}]
