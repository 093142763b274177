# Hostage Snatch: two armies fight for table quarters and for hostages who will not stand still.
scenario: snatch

turns: 4
play_on: [2+, 3+, 4+, 5+, 6+]

hostage_placement: players

random_forces: false
split: train

table:
  width: 72
  depth: 48
  scatter: 14

forces:
  - preset: chaos
  - preset: dark eldar

# The steps are sized for about a minute and a half on two cores with AVX-512.
training:
  steps: 4_000_000
