# The champion of snatch.
scenario: snatch
random_forces: true
training:
  steps: 12_000_000
  time: 0s
  batch: 16384
  minibatch: 1024
  learning_rate: 0.005
  clone: {share: 0.04}
  opponents: {self: 0.1, past: 0.15, scripted: 0.66, random: 0.01}
  pool: [{agent: agents/champion/policies/snatch-v1.safetensors, weight: 0.08}]
  league: {every: 2_400_000, size: 6, exploiter: 200_000}
  temperature: 0.4
  selections: 1
  variations:
    - {share: 0.2, set: [random_forces=false]}
    - {share: 0.05, set: [hostage_placement=random]}
    - {share: 0.04, set: [table.scatter=6]}
    - {share: 0.04, set: [table.scatter=24]}
