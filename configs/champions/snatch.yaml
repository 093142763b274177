# The champion of snatch.
scenario: snatch
random_forces: true
training:
  steps: 24_000_000
  time: 0s
  batch: 16384
  minibatch: 1024
  learning_rate: 0.004
  lambda: 0.85
  keep: 0.7
  entropy: 0.035
  entropy_decay: 0.7
  clone: {share: 0.02}
  opponents: {self: 0.6, past: 0.12, scripted: 0.25, random: 0.01}
  pool: [{agent: agents/champion/policies/snatch-v1.safetensors, weight: 0.02}]
  league: {every: 4_000_000, size: 6, exploiter: 200_000}
  temperature: 0.4
  selections: 1
  variations:
    - {share: 0.2, set: [random_forces=false]}
    - {share: 0.05, set: [hostage_placement=random]}
    - {share: 0.04, set: [table.scatter=6]}
    - {share: 0.04, set: [table.scatter=24]}
