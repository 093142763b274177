# Gear, warriors and armies for the squad game. Costs are in points.

gear:
  - {name: bolt pistol, cost: 1, kind: pistol, range: 12, strength: 4, ap: 5}
  - {name: bolter, kind: rapid_fire, range: 24, strength: 4, ap: 5}
  - {name: combi-bolter, kind: rapid_fire, range: 24, strength: 4, ap: 5, rules: [twin_linked]}
  - {name: heavy bolter, cost: 5, kind: heavy, shots: 3, range: 36, strength: 5, ap: 4}
  - {name: lascannon, cost: 15, kind: heavy, range: 48, strength: 9, ap: 2}
  - {name: missile launcher, cost: 10, kind: heavy, range: 48, strength: 8, ap: 3,
     or: {kind: heavy, range: 48, strength: 4, ap: 6, rules: [blast]}}
  - {name: flamer, cost: 3, kind: assault, strength: 4, ap: 5, rules: [template]}
  - {name: meltagun, cost: 10, kind: assault, range: 12, strength: 8, ap: 1, rules: [melta]}
  - {name: plasma gun, cost: 6, kind: rapid_fire, range: 24, strength: 7, ap: 2, rules: [gets_hot]}
  - {name: plasma cannon, cost: 40, kind: heavy, range: 36, strength: 7, ap: 2, rules: [blast, gets_hot]}

  - {name: splinter pistol, cost: 1, kind: pistol, range: 12, strength: 3, ap: 5}
  - {name: splinter rifle, kind: rapid_fire, range: 24, strength: 3, ap: 5}
  - {name: splinter cannon, cost: 10, kind: assault, shots: 4, range: 24, strength: 4, ap: 5}
  - {name: dark lance, cost: 10, kind: heavy, range: 36, strength: 8, ap: 2, rules: [lance]}
  - {name: blaster, cost: 5, kind: assault, range: 12, strength: 8, ap: 2, rules: [lance]}
  - {name: shredder, cost: 10, kind: assault, range: 12, strength: 6, rules: [blast]}
  - {name: disintegrator, cost: 5, kind: heavy, range: 36, strength: 7, ap: 2, rules: [blast],
     or: {kind: heavy, shots: 3, range: 24, strength: 4, ap: 3}}

  - {name: close combat weapon, kind: melee}
  - {name: power weapon, cost: 15, kind: melee, rules: [power]}
  - {name: power fist, cost: 25, kind: melee, rules: [power, doubles_strength, strikes_last]}
  - {name: dreadnought fist, kind: melee, rules: [power, doubles_strength]}
  - {name: agoniser, cost: 20, kind: melee, rules: [power, wounds_on_four]}

  - {name: frag grenades, cost: 1, kind: wargear, traits: [frag_grenades]}
  - {name: shadow field, cost: 25, kind: wargear, invulnerable: 2+, traits: [shadow_field]}

# A type's gear is included in its cost.
warriors:
  - {name: Chaos Lord, cost: 60, profile: {ws: 5, bs: 5, s: 4, t: 4, w: 3, i: 5, a: 3, ld: 10}, save: 3+,
     traits: [independent_character]}
  - {name: Chaos Marine, cost: 15, profile: {ws: 4, bs: 4, s: 4, t: 4, w: 1, i: 4, a: 1, ld: 9}, save: 3+,
     gear: [bolter]}
  - {name: Veteran, cost: 18, profile: {ws: 4, bs: 4, s: 4, t: 4, w: 1, i: 4, a: 1, ld: 9}, save: 3+,
     traits: [infiltrate], gear: [bolter]}
  - {name: Terminator, cost: 36, profile: {ws: 4, bs: 4, s: 4, t: 4, w: 1, i: 4, a: 2, ld: 10}, save: 2+,
     invulnerable: 5+, traits: [deep_strike], gear: [combi-bolter, power weapon]}
  - {name: Dreadnought, cost: 75, profile: {ws: 4, bs: 4, s: 6, i: 4, a: 3}, armour: [12, 12, 10], base: 2.5,
     traits: [walker], gear: [dreadnought fist]}

  - {name: Archon, cost: 60, profile: {ws: 6, bs: 6, s: 3, t: 3, w: 3, i: 7, a: 3, ld: 9}, save: 5+,
     traits: [independent_character, fleet]}
  - {name: Warrior, cost: 8, profile: {ws: 4, bs: 4, s: 3, t: 3, w: 1, i: 5, a: 1, ld: 8}, save: 5+,
     traits: [fleet], gear: [splinter rifle]}
  - {name: Scourge, cost: 16, profile: {ws: 4, bs: 4, s: 3, t: 3, w: 1, i: 5, a: 1, ld: 8}, save: 5+,
     traits: [jump_pack, deep_strike], gear: [splinter rifle], prices: {splinter cannon: 20}}
  - {name: Mandrake, cost: 15, profile: {ws: 4, bs: 4, s: 3, t: 3, w: 1, i: 5, a: 1, ld: 8}, save: 5+, cover: 5+,
     traits: [fleet, infiltrate], gear: [splinter pistol, close combat weapon]}
  - {name: Ravager, cost: 105, profile: {bs: 4}, armour: [11, 11, 10], base: 4,
     traits: [fast, skimmer, open_topped], gear: [dark lance, dark lance, dark lance]}

armies:
  - name: Chaos
    units:
      - warriors: [{type: chaos lord, gear: [power weapon, bolt pistol, frag grenades]}]
      - warriors:
          - {type: chaos marine, count: 3}
          - {type: chaos marine, gear: [flamer]}
          - {type: chaos marine, gear: [heavy bolter]}
      - warriors:
          - {type: chaos marine, count: 3}
          - {type: chaos marine, gear: [plasma gun]}
          - {type: chaos marine, gear: [missile launcher]}
      - warriors:
          - {type: veteran, count: 4}
          - {type: veteran, gear: [meltagun]}
      - warriors: [{type: terminator, count: 3}]
      - warriors: [{type: dreadnought, gear: [plasma cannon]}]
  - name: Dark Eldar
    units:
      - warriors: [{type: archon, gear: [agoniser, splinter pistol, shadow field]}]
      - warriors:
          - {type: warrior, count: 8}
          - {type: warrior, gear: [splinter cannon]}
          - {type: warrior, gear: [shredder]}
      - warriors:
          - {type: warrior, count: 8}
          - {type: warrior, gear: [dark lance]}
          - {type: warrior, gear: [blaster]}
      - warriors: [{type: mandrake, count: 5}]
      - warriors:
          - {type: scourge, count: 3}
          - {type: scourge, count: 2, gear: [splinter cannon]}
      - warriors: [{type: ravager, gear: [disintegrator]}]

# What random armies are drafted from. A slot has from "least" to "most" units, each of "size" models. Each of its
# options gives one model one of those items. The limits were not checked against a source.
lists:
  - name: Chaos
    slots:
      - {type: chaos lord, least: 1, most: 1, options: [[close combat weapon, power weapon, power fist], [bolt pistol, bolter], [none, frag grenades]]}
      - {type: chaos marine, least: 2, most: 4, size: [5, 9],
         options: [[none, flamer, plasma gun, meltagun], [none, heavy bolter, missile launcher, lascannon]]}
      - {type: veteran, most: 2, size: [5, 8], options: [[none, flamer, plasma gun, meltagun], [none, none, heavy bolter, missile launcher]]}
      - {type: terminator, most: 1, size: [3, 5]}
      - {type: dreadnought, most: 2, options: [[plasma cannon]]}
  - name: Dark Eldar
    slots:
      - {type: archon, least: 1, most: 1, options: [[close combat weapon, power weapon, agoniser], [splinter pistol], [none, shadow field]]}
      - {type: warrior, least: 2, most: 4, size: [5, 12], options: [[none, splinter cannon, dark lance], [none, blaster, shredder]]}
      - {type: mandrake, most: 2, size: [5, 8]}
      - {type: scourge, most: 1, size: [5, 7], options: [[none, splinter cannon], [none, splinter cannon], [none, splinter cannon]]}
      - {type: ravager, most: 2, options: [[none, disintegrator], [none, disintegrator], [none, disintegrator]]}
