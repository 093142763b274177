# The champion of assassin. Over half of its games are on the patrol table or between other forces: with fewer, it
# learns the stock Assassin and camp by heart.
scenario: assassin
training:
  steps: 72_000_000
  time: 0s
  optimiser: muon
  batch: 131072
  minibatch: 4096
  epochs: 1
  learning_rate: 0.0018
  lambda: 0.93
  entropy: 0.03 # the attacker has few decisions, and stops exploring with less
  entropy_decay: 0.9
  clone: {share: 0.08, learning_rate: 0.005, weight: 0}
  opponents: {self: 0.1, past: 0.1, scripted: 0.79, random: 0.01}
  league: {every: 8_000_000, size: 4}
  temperature: 0.5
  selections: 2
  selection_games: 8000
  variations:
    - {share: 0.25, scenario: assassin-patrol}
    - {share: 0.04, set: ["forces[0]={preset: dark_elf_assassin}", sentries=3]}
    - share: 0.05
      set:
        - >-
          forces=[
          {name: Cutthroats, warriors: [
          {name: Cutthroat, profile: {m: 5, ws: 5, bs: 4, s: 4, t: 4, w: 2, i: 7, a: 4, ld: 8},
          traits: [leader, hero], gear: [hand weapon, hand weapon]},
          {type: night runner, count: 3}]},
          {name: Archers' camp, warriors: [
          {type: paladin, profile: {w: 3}}, {type: man-at-arms, count: 3}, {type: peasant bowman, count: 7}]}]
    - share: 0.08
      set:
        - >-
          forces=[
          {name: Sellswords, warriors: [
          {type: captain, profile: {ws: 6, s: 4, t: 4, w: 2, i: 6, a: 3}, gear: [sword, axe, pistol]},
          {type: swordsman, count: 3, gear: [sword]}, {type: champion, count: 2, gear: [club, pistol]}]},
          {name: Town watch, warriors: [
          {type: captain, profile: {ws: 5, t: 4, w: 3, a: 2}, gear: [sword, shield]},
          {type: warrior, count: 6, gear: [spear]}, {type: marksman, count: 4, gear: [bow]}]}]
    - share: 0.06
      set:
        - >-
          forces=[
          {name: Night hunters, warriors: [{type: vampire, gear: [sword]}, {type: ghoul, count: 2}]},
          {name: Militia, warriors: [
          {type: paladin}, {type: warrior, count: 5, gear: [club, shield]}, {type: marksman, count: 4, gear: [crossbow]}]}]
    - share: 0.06
      set:
        - >-
          forces=[
          {name: Slayers, warriors: [
          {name: Slayer, profile: {m: 3, ws: 6, bs: 3, s: 4, t: 5, w: 2, i: 4, a: 3, ld: 10}, traits: [leader, hero], gear: [axe, axe]},
          {type: warrior, count: 4, gear: [two-handed]}]},
          {name: Warren, warriors: [
          {type: assassin adept, profile: {t: 4, w: 2, a: 3}, gear: [sword]},
          {type: verminkin, count: 10, gear: [spear, sling]}, {type: giant rat, count: 3}]}]
    - share: 0.06
      set:
        - >-
          forces=[
          {name: Brigands, warriors: [
          {type: captain, profile: {ws: 5, s: 4, t: 4, w: 3, i: 5, a: 4}, gear: [sword, dagger]},
          {type: youngblood, count: 2, gear: [axe]}, {type: marksman, count: 2, gear: [bow]}]},
          {preset: bretonnians}]
