# The baseline of ARII's codes. Its weights stay as they began, while its codebook and batch statistics adapt.
grid:
  model: [arii-small]
settings:
  steps: 400
  rate: 0
  muon.rate: 0
  answer.final-count: 2048
