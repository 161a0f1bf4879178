# ARII and SRAN on all seven configurations of generated I-RAVEN, each for the same time.
grid:
  model: [arii-small, sran-small]
