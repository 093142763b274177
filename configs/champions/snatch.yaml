# The champion of snatch. It also meets mirror matches and other lists, so that it can lead any army.
scenario: snatch
training:
  steps: 16_000_000
  time: 0s
  optimiser: muon
  batch: 65536
  minibatch: 2048
  epochs: 1
  learning_rate: 0.002
  lambda: 0.93
  entropy: 0.006
  entropy_decay: 0.6
  clone: {share: 0.08, learning_rate: 0.006, weight: 0}
  opponents: {self: 0.2, past: 0.2, scripted: 0.58, random: 0.02}
  league: {every: 1_500_000, size: 6}
  temperature: 0.5
  selections: 4
  selection_games: 2000
  variations:
    - {share: 0.05, set: ["forces=[{preset: chaos}, {preset: chaos}]"]}
    - {share: 0.05, set: ["forces=[{preset: dark eldar}, {preset: dark eldar}]"]}
    - {share: 0.1, set: ["forces=[{preset: dark eldar}, {preset: chaos}]", hostage_placement=random]}
    - share: 0.15
      set:
        - >-
          forces=[
          {name: Foot-sloggers, units: [
          {warriors: [{type: chaos lord, gear: [power fist, bolt pistol]}]},
          {warriors: [{type: chaos marine, count: 7}, {type: chaos marine, gear: [meltagun]}]},
          {warriors: [{type: chaos marine, count: 7}, {type: chaos marine, gear: [lascannon]}]},
          {warriors: [{type: veteran, count: 5}, {type: veteran, gear: [flamer]}]},
          {warriors: [{type: terminator, count: 4}]}]},
          {name: Raiders, units: [
          {warriors: [{type: archon, gear: [power weapon, splinter pistol]}]},
          {warriors: [{type: warrior, count: 5}, {type: warrior, gear: [blaster]}]},
          {warriors: [{type: warrior, count: 5}, {type: warrior, gear: [splinter cannon]}]},
          {warriors: [{type: warrior, count: 5}, {type: warrior, gear: [dark lance]}]},
          {warriors: [{type: mandrake, count: 8}]},
          {warriors: [{type: scourge, count: 6}]},
          {warriors: [{type: ravager}]},
          {warriors: [{type: ravager, gear: [disintegrator]}]}]}]
