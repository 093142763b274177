# Our variant of assassin: a larger table and more sentries, so the approach takes several turns.
scenario: assassin
sentries: 6
tents: 6
table:
  width: 60
  depth: 60
  scatter: 36
