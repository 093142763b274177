scenario: ratrace
warbands: 3
turn_limit: 6
turn_order: [2, 0, 1]
rats: [[20, 20], [16, 22]]
table: {width: 36, depth: 36, scatter: 12}
forces:
  - warriors:
      - {type: captain, gear: [sword, light armour], at: [10, 4]}
      - {type: marksman, count: 3, gear: [bow], profile: {bs: 4}}
  - warriors:
      - {name: Ogre, count: 2, profile: {m: 6, ws: 3, bs: 2, s: 4, t: 4, w: 3, i: 3, a: 2, ld: 7}, traits: [fear, large]}
  - warriors:
      - {type: zombie, count: 4, save: 6}
