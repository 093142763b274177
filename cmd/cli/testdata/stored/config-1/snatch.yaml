# snatch-v1, rules revision 1
# army_0: Army 0, 6 models, cost 150
# army_1: Army 1, 8 models, cost 88
scenario: snatch-v1

# Turns that are always played. From 1 to 99.
turns: 2

# The roll needed for each turn after those. An empty list fixes the length.
play_on: [4]

# The game ends after this turn, whatever the two settings above say. From 1 to 99.
turn_limit: 4

# Hostages that each player places, in place of a D3. From 1 to 3.
hostages: 2

# Who picks where the hostages start: players, or random. One of players, random.
hostage_placement: players

# Where each hostage starts, in place of placing them.
hostages_at: []

# The corner of army_0, in place of the choice. One of south_west, south_east, north_west,
# north_east.
corner: null

# Who plays first, in place of the roll-off. One of army_0, army_1.
first_turn: null
table:
  # Inches from west to east. From 12 to 144.
  width: 48
  # Inches from south to north. From 12 to 144.
  depth: 48
  # The most pieces of terrain drawn at random for each game. From 0 to 64.
  scatter: 8
  # Fixed terrain, as {kind: ruin, at: [12, 20], size: [6, 4]}. If any is listed, none is drawn.
  terrain: []

# Weapons and wargear beyond the stock.
gear:
  - {name: mortar, kind: heavy, range: 48, strength: 4, ap: 6, shots: 1, rules: [blast]}

# The armies of army_0 and army_1.
forces:
  - units:
      - warriors:
          - {type: chaos marine, count: 4, save: 3, base: 1}
          - {type: chaos marine, gear: [mortar]}
      - warriors:
          - {type: dreadnought, armour: [12, 12, 10], base: 2}
        at: [6, 6]
  - units:
      - warriors:
          - {type: warrior, count: 5, profile: {ws: 4, bs: 4, s: 3, t: 3, w: 1, i: 5, a: 1, ld: 8}, invulnerable: 5}
      - warriors:
          - {type: scourge, count: 3, cover: 5}

# Read by skirmish train alone.
training:
  # Decisions to learn from; 0 trains until the time is up. At least 0.
  steps: 4000000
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
  entropy: 0.005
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
  temperature: 0.5
  # Times that the policy is scored on held-out games; the best one is kept. From 1 to 10000.
  selections: 4
  # Games in each of those. From 1 to 1000000.
  selection_games: 1000
  # Games against each opponent in the closing table. From 1 to 1000000.
  final_games: 4000
