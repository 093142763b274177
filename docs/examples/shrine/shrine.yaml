# Two warbands race to win favour by praying at a shrine in the ruins.
turn_limit: 8
favour: 3
table: {width: 30, depth: 30, scatter: 6}
forces:
  - name: Pilgrims
    warriors: &band
      - {type: captain, gear: [sword]}
      - {type: warrior, count: 3, gear: [club]}
      - {type: marksman, gear: [bow]}
  - name: Zealots
    warriors: *band
