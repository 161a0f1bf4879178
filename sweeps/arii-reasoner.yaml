# ARII's reasoner with and without r23, on each configuration of generated I-RAVEN.
grid:
  model: [arii]
  data.configuration: [center, 2x2, 3x3, left-right, up-down, out-in-center, out-in-grid]
  reasoner.r23: [true, false]
