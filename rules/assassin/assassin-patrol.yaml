# Our variant of assassin: a larger table and more sentries, so the approach takes several turns.
scenario: assassin
sentries: 5
table:
  width: 48
  depth: 48
  scatter: 30
forces:
  - preset: skaven_assassin
  - name: The Paladin's camp
    warriors:
      - {type: paladin}
      - {type: man-at-arms, count: 7}
      - {type: peasant bowman, count: 5}
