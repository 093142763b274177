# Stock warbands.
warbands:
  # Forces for the sleeping camp.
  - preset: skaven_assassin
    game: skirmish
    name: Clan Eshin
    warriors:
      - {type: skaven assassin}
      - {type: night runner, count: 2, gear: [hand weapon]}
  - preset: dark_elf_assassin
    game: skirmish
    name: Temple of Khaine
    warriors:
      - {type: dark elf assassin}
      - {name: Acolyte, count: 2, cost: 9, profile: {m: 5, ws: 4, bs: 4, s: 3, t: 3, w: 1, i: 5, a: 1, ld: 8}, gear: [hand weapon, hand weapon]}
  - preset: desperado
    game: skirmish
    name: Dogs of War
    warriors:
      - name: Desperado
        cost: 90
        profile: {m: 4, ws: 6, bs: 5, s: 4, t: 4, w: 3, i: 6, a: 4, ld: 9}
        traits: [leader, hero]
        gear: [hand weapon, hand weapon, throwing stars]
      - {name: Duellist, count: 4, cost: 5, profile: {m: 4, ws: 4, bs: 3, s: 3, t: 3, w: 1, i: 4, a: 1, ld: 7}, gear: [hand weapon, hand weapon]}
  - preset: bretonnians
    game: skirmish
    name: The Duke's camp
    warriors:
      - {type: bretonnian lord}
      - {type: man-at-arms, count: 7}
      - {type: peasant bowman, count: 5}

  # Mordheim warbands of up to 500 gold crowns.
  - preset: mercenaries
    name: Mercenaries
    warriors:
      - {type: captain, gear: [sword, dagger, pistol, helmet], wields: [sword, dagger]}
      - {type: champion, count: 2, gear: [club, dagger]}
      - {type: youngblood, count: 2, gear: [club, dagger]}
      - {type: warrior, count: 4, gear: [club, dagger]}
      - {type: marksman, count: 3, gear: [bow]}
      - {type: swordsman, gear: [sword, dagger]}
      - {type: warhound, count: 2}
  - preset: skaven
    name: Skaven
    warriors:
      - {type: assassin adept, gear: [weeping blades, sling]}
      - {type: black skaven, count: 2, gear: [sword, dagger, sling]}
      - {type: night runner, count: 2, gear: [club, dagger, sling]}
      - {type: verminkin, count: 6, gear: [club, dagger]}
      - {type: giant rat, count: 3}
  - preset: skaven_pack
    name: Skaven
    warriors:
      - {type: assassin adept, gear: [weeping blades, sling]}
      - {type: black skaven, count: 2, gear: [sword, dagger, sling]}
      - {type: night runner, count: 2, gear: [club, dagger, sling]}
      - {type: verminkin, count: 8, gear: [club, dagger]}
      - {type: giant rat, count: 3}
  - preset: undead
    name: Undead
    warriors:
      - {type: vampire, gear: [sword, dagger]}
      - {type: necromancer, gear: [club, dagger, bow]}
      - {type: dreg, count: 3, gear: [club, dagger]}
      - {type: ghoul, count: 3}
      - {type: zombie, count: 4}
      - {type: dire wolf}

  # A starting warband of each kind in the rulebook, within its list and its gold.
  - preset: reiklanders
    name: Reiklanders
    warriors:
      - {type: captain, skills: [reikland discipline], gear: [sword, dagger, pistol, helmet]}
      - {type: champion, count: 2, gear: [club, dagger]}
      - {type: youngblood, count: 2, gear: [club, dagger]}
      - {type: warrior, count: 4, gear: [club, dagger]}
      - {type: marksman, count: 3, gear: [long bow]}
      - {type: marksman, gear: [crossbow]}
  - preset: middenheimers
    name: Middenheimers
    warriors:
      - {type: captain, profile: {s: 4}, gear: [sword, club, helmet]}
      - {type: champion, count: 2, profile: {s: 4}, gear: [axe, club]}
      - {type: youngblood, count: 2, gear: [club, dagger]}
      - {type: warrior, count: 4, gear: [club, club]}
      - {type: swordsman, count: 2, skills: [swordsman's training], gear: [sword, dagger]}
      - {type: marksman, count: 2, profile: {bs: 3}, gear: [bow]}
  - preset: marienburgers
    name: Marienburgers
    warriors:
      - {type: captain, gear: [sword, dagger, pistol, pistol, light armour]}
      - {type: champion, count: 2, gear: [sword, dagger, pistol]}
      - {type: youngblood, count: 2, gear: [club, dagger]}
      - {type: warrior, count: 4, gear: [club, dagger]}
      - {type: swordsman, count: 2, skills: [swordsman's training], gear: [sword, buckler]}
      - {type: marksman, count: 2, profile: {bs: 3}, gear: [crossbow]}
  - preset: possessed
    name: Cult of the Possessed
    warriors:
      - {type: magister, spells: [wings of darkness], gear: [club, dagger]}
      - {type: possessed, skills: [great claw]}
      - {type: mutant, skills: [blackblood], gear: [club, dagger]}
      - {type: brethren, count: 2, gear: [club, dagger]}
      - {type: darksoul, count: 2, gear: [club, dagger]}
      - {type: beastman, count: 2, gear: [club, dagger]}
  - preset: witch_hunters
    name: Witch Hunters
    warriors:
      - {type: witch hunter captain, gear: [sword, dagger, pistol]}
      - {type: witch hunter, count: 3, gear: [club, dagger, crossbow]}
      - {type: warrior-priest, spells: [soulfire], gear: [club, club]}
      - {type: flagellant, count: 2, gear: [flail]}
      - {type: warhound, count: 5}
  - preset: sisters
    name: Sisters of Sigmar
    warriors:
      - {type: matriarch, spells: [the hammer of sigmar], gear: [sigmarite warhammer, steel whip, sling]}
      - {type: sister superior, count: 3, gear: [sigmarite warhammer, club, sling]}
      - {type: augur, gear: [steel whip, club, sling]}
      - {type: sigmarite sister, count: 4, gear: [club, dagger, sling]}
      - {type: novice, count: 4, gear: [club, dagger]}
  - preset: restless_dead
    name: Undead
    warriors:
      - {type: vampire, gear: [halberd, bow]}
      - {type: necromancer, spells: [call of vanhel], gear: [club, dagger]}
      - {type: dreg, count: 3, gear: [club, dagger]}
      - {type: ghoul, count: 3}
      - {type: zombie, count: 5}
      - {type: dire wolf}
  - preset: clan_eshin
    name: Clan Eshin
    warriors:
      - {type: assassin adept, skills: [perfect killer], gear: [fighting claws, sling]}
      - {type: eshin sorcerer, spells: [warpfire], gear: [sword, dagger]}
      - {type: black skaven, count: 2, gear: [sword, dagger, sling]}
      - {type: night runner, count: 2, gear: [club, dagger, sling]}
      - {type: verminkin, count: 5, gear: [club, dagger, sling]}
      - {type: giant rat, count: 4}

  # Seasoned forces for an assassination: killers who are deadly up close, and a watch that must find them first.
  - preset: eshin_cell
    name: Eshin cell
    warriors:
      - {type: assassin adept, experience: 32, profile: {a: 3}, traits: [sprint], gear: [weeping blades, sling]}
      - {type: black skaven, count: 2, experience: 14, profile: {ws: 5, a: 2}, gear: [weeping blades, sling]}
      - {type: night runner, gear: [club, dagger, sling]}
      - {type: verminkin, gear: [club, dagger, sling]}
  - preset: mercenary_watch
    name: Mercenary watch
    warriors:
      - {type: captain, experience: 30, gear: [sword, crossbow]}
      - {type: champion, experience: 14, gear: [crossbow]}
      - {type: marksman, count: 3, experience: 4, gear: [crossbow]}
      - {type: warhound, count: 3}
