# The champion of assassin, and of assassin-patrol.
scenario: assassin
random_forces: true
training:
  steps: 60_000_000
  time: 0s
  network: entity
  hidden: [48, 96, 64, 32]
  batch: 24576
  minibatch: 1536
  learning_rate: 0.004
  lambda: 0.88
  keep: 0.7
  entropy: 0.025
  entropy_decay: 0.7
  z_loss: 0.0001
  clone: {share: 0.02}
  opponents: {self: 0.22, past: 0.08, scripted: 0.66, random: 0.01}
  pool: [{agent: agents/champion/policies/assassin-v1.safetensors, weight: 0.03}]
  league: {every: 8_000_000, size: 6, exploiter: 250_000}
  temperature: 0.4
  selections: 1
  variations:
    - {share: 0.2, scenario: assassin-patrol, set: [random_forces=true]}
    - {share: 0.02, scenario: assassin-patrol, set: [random_forces=true, table.scatter=12]}
    - {share: 0.02, scenario: assassin-patrol}
    # Self-play on the stock forces leaves less to a response that studies them.
    - {share: 0.27, scenario: assassin, opponents: {self: 0.7, past: 0.15, scripted: 0.12}}
