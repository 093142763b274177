# The champion of assassination. In many of its games both forces are drawn at random.
scenario: assassination
training:
  steps: 16_000_000
  time: 0s
  optimiser: muon
  batch: 65536
  minibatch: 2048
  epochs: 1
  learning_rate: 0.002
  lambda: 0.95
  entropy: 0.02 # a bluffer must keep its choices mixed
  entropy_decay: 0.6
  clone: {share: 0.08, learning_rate: 0.006, weight: 0}
  opponents: {self: 0.25, past: 0.25, scripted: 0.48, random: 0.02}
  league: {every: 1_500_000, size: 6}
  temperature: 1
  selections: 4
  selection_games: 2000
  variations:
    - {share: 0.35, set: [random_forces=true]}
