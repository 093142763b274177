# The champion of assassin. It also plays the patrol variant, another Assassin and another camp.
scenario: assassin
training:
  steps: 36_000_000
  time: 0s
  batch: 65536
  minibatch: 2048
  epochs: 1
  learning_rate: 0.0007
  lambda: 0.93
  entropy: 0.05 # the attacker has few decisions, and stops exploring with less
  entropy_decay: 0.9
  clone: {share: 0.06, learning_rate: 0.002, weight: 0}
  opponents: {self: 0.15, past: 0.15, scripted: 0.69, random: 0.01}
  league: {every: 3_000_000, size: 6}
  temperature: 0.4
  selections: 4
  selection_games: 8000
  variations:
    - {share: 0.1, scenario: assassin-patrol}
    - {share: 0.05, set: ["forces[0]={preset: dark_elf_assassin}", sentries=3]}
    - share: 0.1
      set:
        - >-
          forces=[
          {name: Cutthroats, warriors: [
          {name: Cutthroat, profile: {m: 5, ws: 5, bs: 4, s: 4, t: 4, w: 2, i: 7, a: 4, ld: 8},
          traits: [leader, hero], gear: [hand weapon, hand weapon]},
          {type: night runner, count: 3}]},
          {name: Archers' camp, warriors: [
          {type: paladin, profile: {w: 3}}, {type: man-at-arms, count: 3}, {type: peasant bowman, count: 7}]}]
