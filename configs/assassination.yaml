# Up to three assassins, hidden among twelve chits, close in on a secret target.
scenario: assassination
turn_limit: 16
random_forces: false
table:
  width: 48
  depth: 48
  scatter: 16
forces:
  - preset: eshin_cell
  - preset: mercenary_watch
