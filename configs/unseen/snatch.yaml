# Forces that no champion trains on: a horde of orks, and infantry with a tank.
scenario: snatch
gear:
  - {name: shoota, kind: rapid_fire, range: 24, strength: 4, ap: 6}
  - {name: big shoota, cost: 8, kind: assault, shots: 3, range: 36, strength: 5, ap: 5}
  - {name: lasgun, kind: rapid_fire, range: 24, strength: 3}
forces:
  - name: Orks
    units:
      - warriors:
          - {name: Warboss, cost: 60, profile: {ws: 5, bs: 2, s: 5, t: 4, w: 3, i: 4, a: 4, ld: 9}, save: 4+,
             traits: [independent_character], gear: [power fist, bolt pistol]}
      - warriors:
          - {name: Boy, count: 14, cost: 9, profile: {ws: 4, bs: 2, s: 3, t: 4, w: 1, i: 2, a: 2, ld: 7}, save: 6+,
             gear: [bolt pistol, close combat weapon]}
      - warriors:
          - {name: Boy, count: 14, cost: 8, profile: {ws: 4, bs: 2, s: 3, t: 4, w: 1, i: 2, a: 2, ld: 7}, save: 6+, gear: [shoota]}
      - warriors:
          - {name: Loota, count: 6, cost: 8, profile: {ws: 4, bs: 2, s: 3, t: 4, w: 1, i: 2, a: 2, ld: 7}, save: 6+, gear: [big shoota]}
      - warriors:
          - {name: Stormboy, count: 8, cost: 15, profile: {ws: 4, bs: 2, s: 3, t: 4, w: 1, i: 2, a: 2, ld: 7}, save: 6+,
             traits: [jump_pack], gear: [bolt pistol, close combat weapon]}
  - name: Guard
    units:
      - warriors:
          - {name: Colonel, cost: 45, profile: {ws: 4, bs: 4, s: 3, t: 3, w: 3, i: 4, a: 3, ld: 9}, save: 5+,
             traits: [independent_character], gear: [power weapon, bolt pistol]}
      - warriors:
          - {name: Guardsman, count: 11, cost: 6, profile: {ws: 3, bs: 3, s: 3, t: 3, w: 1, i: 3, a: 1, ld: 8}, save: 5+, gear: [lasgun]}
          - {name: Gunner, cost: 6, profile: {ws: 3, bs: 3, s: 3, t: 3, w: 1, i: 3, a: 1, ld: 8}, save: 5+, gear: [heavy bolter]}
      - warriors:
          - {name: Guardsman, count: 11, cost: 6, profile: {ws: 3, bs: 3, s: 3, t: 3, w: 1, i: 3, a: 1, ld: 8}, save: 5+, gear: [lasgun]}
          - {name: Gunner, cost: 6, profile: {ws: 3, bs: 3, s: 3, t: 3, w: 1, i: 3, a: 1, ld: 8}, save: 5+, gear: [missile launcher]}
      - warriors:
          - {name: Storm Trooper, count: 10, cost: 10, profile: {ws: 3, bs: 4, s: 3, t: 3, w: 1, i: 3, a: 1, ld: 8}, save: 4+,
             traits: [infiltrate], gear: [lasgun]}
      - warriors:
          - {name: Tank, cost: 140, profile: {bs: 3}, armour: [13, 12, 10], base: 4, gear: [plasma cannon, heavy bolter]}
