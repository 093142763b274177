# Two to four warbands hunt rats that have swallowed wyrdstone, and carry the carcasses off.
scenario: ratrace
warbands: 2
turn_limit: 16
random_forces: false
split: train
table:
  width: 48
  depth: 48
  scatter: 16
forces:
  - preset: mercenaries
  - preset: skaven_pack
  - preset: undead
  - {preset: undead, name: Rival Undead}

# The steps are sized for about a minute and a half on two cores with AVX-512.
training:
  steps: 4_000_000
