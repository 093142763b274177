# The champion of assassination.
scenario: assassination
random_forces: true
training:
  steps: 90_000_000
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
  opponents: {self: 0.46, past: 0.14, scripted: 0.37, random: 0.01}
  pool: [{agent: agents/champion/policies/assassination-v1.safetensors, weight: 0.02}]
  league: {every: 9_000_000, size: 8, exploiter: 400_000}
  temperature: 0.6 # a bluffer must keep its choices mixed
  selections: 1
  variations:
    - {share: 0.4, set: [random_forces=false]} # with less, a response to this match-up gains far more
    - {share: 0.03, set: [table.scatter=6]}
    - {share: 0.03, set: [table.scatter=28]}
