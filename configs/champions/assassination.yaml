# The champion of assassination.
scenario: assassination
random_forces: true
training:
  steps: 28_000_000
  time: 0s
  batch: 24576
  minibatch: 1536
  learning_rate: 0.005
  clone: {share: 0.02}
  opponents: {self: 0.1, past: 0.15, scripted: 0.66, random: 0.01}
  pool: [{agent: agents/champion/policies/assassination-v1.safetensors, weight: 0.08}]
  league: {every: 3_600_000, size: 6, exploiter: 300_000}
  temperature: 0.6 # a bluffer must keep its choices mixed
  selections: 1
  variations:
    - {share: 0.18, set: [random_forces=false]}
    - {share: 0.04, set: [table.scatter=6]}
    - {share: 0.04, set: [table.scatter=28]}
