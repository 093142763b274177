# The champion of ratrace, for two to four warbands.
scenario: ratrace
random_forces: true
training:
  steps: 40_000_000
  time: 0s
  batch: 16384
  minibatch: 1024
  learning_rate: 0.004
  lambda: 0.8
  keep: 0.7
  entropy: 0.035
  entropy_decay: 0.7
  clone: {share: 0.02}
  opponents: {self: 0.6, past: 0.12, scripted: 0.25, random: 0.01}
  pool: [{agent: agents/champion/policies/ratrace-v1.safetensors, weight: 0.02}]
  league: {every: 6_000_000, size: 6, exploiter: 200_000}
  temperature: 0.4
  selections: 1
  variations:
    # Self-play on the stock forces leaves less to a response that studies them.
    - {share: 0.33, set: [random_forces=false], opponents: {self: 0.8, past: 0.12, scripted: 0.06}}
    - {share: 0.06, set: [warbands=3]}
    - {share: 0.04, set: [warbands=4]}
    - {share: 0.04, set: [table.scatter=6]}
    - {share: 0.04, set: [table.scatter=28]}
