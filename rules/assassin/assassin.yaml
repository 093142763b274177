# An assassin slips past the sentries of a sleeping camp to kill its General.
scenario: assassin
turn_limit: 16
sentries: 2
tents: 6
open_table: false
alarm_turn: 0
minor_victory: 0.95
random_forces: false
split: train
table:
  width: 24
  depth: 24
  scatter: 6
forces:
  - preset: skaven_assassin
  - preset: bretonnians

# The steps are sized for about a minute and a half on two cores with AVX-512.
training:
  steps: 5_000_000
