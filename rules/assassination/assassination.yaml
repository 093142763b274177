# Up to three assassins, hidden among twelve chits, close in on a secret target.
scenario: assassination
turn_limit: 16
random_forces: false
split: train
any_rating: false
table:
  width: 48
  depth: 48
  scatter: 16
forces:
  - preset: eshin_cell
  - preset: mercenary_watch

# The steps are sized for about a minute and a half on two cores with AVX-512.
training:
  steps: 5_000_000
  entropy: 0.02 # a bluffer must keep its choices mixed
  temperature: 1
