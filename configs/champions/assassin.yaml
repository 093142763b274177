# The champion of assassin, and of assassin-patrol.
scenario: assassin
random_forces: true
training:
  steps: 26_000_000
  time: 0s
  batch: 24576
  minibatch: 1536
  learning_rate: 0.005
  clone: {share: 0.02}
  opponents: {self: 0.1, past: 0.15, scripted: 0.66, random: 0.01}
  pool: [{agent: agents/champion/policies/assassin-v1.safetensors, weight: 0.08}]
  league: {every: 3_600_000, size: 6, exploiter: 300_000}
  temperature: 0.6 # a sentry who is always at one post is easy to pass
  selections: 1
  variations:
    - {share: 0.35, scenario: assassin-patrol, set: [random_forces=true]}
    - {share: 0.05, scenario: assassin-patrol, set: [random_forces=true, table.scatter=12]}
    - {share: 0.05, scenario: assassin-patrol}
    - {share: 0.2, scenario: assassin}
