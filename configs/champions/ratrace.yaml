# The champion of ratrace. It also plays three and four warbands, and forces drawn at random.
# The script leaves little on the table and the dice hide what there is, so this needs by far the most steps.
scenario: ratrace
training:
  steps: 125_000_000
  time: 0s
  optimiser: muon
  batch: 131072
  minibatch: 4096
  epochs: 1
  learning_rate: 0.0014
  lambda: 0.95
  entropy: 0.012
  entropy_decay: 0.92
  clone: {share: 0.015, learning_rate: 0.003, weight: 0}
  opponents: {self: 0.1, past: 0.1, scripted: 0.79, random: 0.01}
  league: {every: 10_000_000, size: 4}
  temperature: 0.4
  selections: 6
  selection_games: 4000
  variations:
    - {share: 0.06, set: [warbands=3]}
    - {share: 0.04, set: [warbands=4]}
    - {share: 0.1, set: [random_forces=true]}
