# The paper's Table 1: every model on 35 rules. Report it with --last 10.
grid:
  model: [edm-x1, edm-x2, edm-x3, dit-s1, dit-b1, sit-s1, sit-b1, gpt2-s, gpt2-b, gpt2-m]
settings:
  checkpoint.keep-every: 0
