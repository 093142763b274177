scenario: assassination
turn_limit: 6
chits: [[2, 2], [30, 2]]
table:
  width: 40
  depth: 40
  terrain:
    - {kind: ruin, at: [12, 20], size: [6, 4]}
    - {kind: woods, at: [30, 10], size: [5, 5], effects: [blocks_move]}
forces:
  - warriors:
      - {type: black skaven, count: 2, gear: [sling], experience: 4, profile: {m: 6, i: 5}}
  - warriors:
      - {type: captain, gear: [crossbow], experience: 20, at: [20, 20]}
      - {type: warrior, count: 4, profile: {m: 4, bs: 3, ld: 7}}
