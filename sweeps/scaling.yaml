# The paper's scaling by data and model size. The largest dataset needs a heap of about 7 GB.
grid:
  model: [edm-x2, edm-x3, dit-s1, dit-b1, sit-s1, sit-b1, gpt2-s, gpt2-b, gpt2-m]
  per-rule: [400, 4000, 40_000, 400_000]
settings:
  checkpoint.keep-every: 0
