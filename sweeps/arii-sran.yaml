# SRAN with and without internal inference, on each configuration of generated I-RAVEN.
grid:
  model: [sran]
  data.configuration: [center, 2x2, 3x3, left-right, up-down, out-in-center, out-in-grid]
  inferrer: [none, generative]
