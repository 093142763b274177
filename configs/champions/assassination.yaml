# The champion of assassination.
scenario: assassination
random_forces: true
training:
  steps: 36_000_000
  time: 0s
  network: entity
  hidden: [48, 96, 64, 32]
  reward: win
  batch: 24576
  minibatch: 1536
  learning_rate: 0.004
  lambda: 0.9
  keep: 0.7
  entropy: 0.025
  entropy_decay: 0.7
  secrecy: 0.15
  clone: {share: 0.02}
  opponents: {self: 0.3, past: 0.12, scripted: 0.53, random: 0.01}
  pool: [{agent: agents/champion/policies/assassination-v1.safetensors, weight: 0.04}]
  league: {every: 5_000_000, size: 6, exploiter: 250_000}
  temperature: 0.6 # a bluffer must keep its choices mixed
  selections: 1
  variations:
    - {share: 0.12, set: [random_forces=false]}
    - {share: 0.04, set: [table.scatter=6]}
    - {share: 0.04, set: [table.scatter=28]}
