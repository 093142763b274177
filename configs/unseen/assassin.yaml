# Forces that no champion trains on: a slow Assassin with no knife, against a camp of spearmen.
scenario: assassin
forces:
  - preset: desperado
  - name: The Margrave's camp
    warriors:
      - name: Margrave
        profile: {m: 4, ws: 5, bs: 5, s: 4, t: 4, w: 3, i: 5, a: 3, ld: 9}
        traits: [leader, hero]
        gear: [hand weapon, light armour, shield]
      - {name: Spearman, count: 8, profile: {m: 4, ws: 3, bs: 3, s: 3, t: 3, w: 1, i: 3, a: 1, ld: 7}, gear: [spear, shield]}
      - {name: Crossbowman, count: 3, profile: {m: 4, ws: 3, bs: 3, s: 3, t: 3, w: 1, i: 3, a: 1, ld: 7}, gear: [hand weapon, crossbow]}
