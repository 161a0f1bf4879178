# ARII with each inferrer and with none, on each configuration of generated I-RAVEN.
grid:
  model: [arii]
  data.configuration: [center, 2x2, 3x3, left-right, up-down, out-in-center, out-in-grid]
  inferrer: [generative, classification, none]
