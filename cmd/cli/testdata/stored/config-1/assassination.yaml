# assassination-v1, rules revision 1
# attacker: Warband, 2 models, cost 84, rating 18
# defender: Warband, 5 models, cost 185, rating 45
scenario: assassination-v1

# Rounds before the table is scored as it stands. From 1 to 1000.
turn_limit: 6

# Draw both warbands anew for each game, in place of forces. The attacker's is always rated lower.
random_forces: false

# Fixed starting positions for chits, one [x, y] each. The attacker places the rest.
chits: [[2, 2], [30, 2]]
table:
  # Inches from west to east. From 12 to 144.
  width: 40
  # Inches from south to north. From 12 to 144.
  depth: 40
  # The most pieces of terrain drawn at random for each game. From 0 to 64.
  scatter: 16
  # Fixed terrain, as {kind: ruin, at: [12, 20], size: [6, 4]}. If any is listed, none is drawn.
  terrain:
    - {kind: ruin, at: [12, 20], size: [6, 4]}
    - {kind: woods, at: [30, 10], size: [5, 5], effects: [blocks_move]}

# The attacker, then the defender, whose rating must be higher. Attackers with a starting position
# are the assassins.
forces:
  - warriors:
      - {type: black skaven, count: 2, profile: {m: 6, i: 5}, gear: [sling], experience: 4}
  - warriors:
      - {type: captain, gear: [crossbow], experience: 20, at: [[20, 20]]}
      - {type: warrior, count: 4, profile: {m: 4, bs: 3, ld: 7}}

# Read by skirmish train alone.
training:
  # Decisions to learn from; 0 trains until the time is up. At least 0.
  steps: 5000000
  # Cap on the whole run, closing scores included; 0s for none. At least 0s.
  time: 4m30s
  # Widths of the hidden layers, each a multiple of 16.
  hidden: [256, 128]
  # champion, or a policy file, to go on from; it replaces hidden and cloning.
  start: ""
  # Decisions gathered for each update, roughly: games are played to the end. From 1 to 1048576.
  batch: 32768
  # Decisions in one step of the optimiser. From 16 to 16384.
  minibatch: 1024
  # Passes over each batch. From 1 to 100.
  epochs: 2
  # What steps the hidden layers; Adam steps the rest. One of adam, muon.
  optimiser: adam
  # The rate as PPO starts; it falls to zero by the end. From 0 to 1.
  learning_rate: 0.0006
  # A longer gradient is scaled down to this length. At least 0.000001.
  max_grad_norm: 1
  # Discount for each of a seat's own decisions. From 0 to 1.
  gamma: 1
  # Generalised advantage estimation: 0 trusts the value head, 1 the game's result. From 0 to 1.
  lambda: 0.95
  # How far one update may move the ratio of an action's probabilities from 1. From 0.001 to 1.
  clip: 0.2
  # Weight of the bonus for keeping options open. From 0 to 10.
  entropy: 0.02
  # Part of that weight that is gone by the end. From 0 to 1.
  entropy_decay: 0.5
  # Weight of the value head's error. From 0 to 100.
  value: 0.5
  # The start, in which the policy copies the scripted agent.
  clone:
    # Part of the run spent cloning; 0 learns from scratch. From 0 to 1.
    share: 0.25
    # The rate as cloning starts. From 0 to 1.
    learning_rate: 0.002
    # Weight of the cloning term that PPO then keeps; it falls to zero by the end. From 0 to 100.
    weight: 0
  # How often PPO meets each opponent, as weights.
  opponents:
    # The policy itself, learning in every seat. From 0 to 1000000.
    self: 0.15
    # Its past versions, and most often those that it loses to. From 0 to 1000000.
    past: 0.1
    # The scripted agent. From 0 to 1000000.
    scripted: 0.7
    # The random agent. From 0 to 1000000.
    random: 0.05
  # An agent or policy file to be the only opponent.
  against: ""
  # The past versions that are kept as opponents.
  league:
    # Steps between one version and the next. At least 1.
    every: 1000000
    # Versions kept; the one that troubles the policy least makes room. From 1 to 64.
    size: 6
  # Other forces, tables or player counts for some of the games.
  variations: []
  # Divides the logits of the policy that is scored and saved; below 1 it explores less than in
  # training. From 0.01 to 1.
  temperature: 1
  # Times that the policy is scored on held-out games; the best one is kept. From 1 to 10000.
  selections: 4
  # Games in each of those. From 1 to 1000000.
  selection_games: 1000
  # Games against each opponent in the closing table. From 1 to 1000000.
  final_games: 4000
