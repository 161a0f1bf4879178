# The paper's Tables 2 (memorization) and 3: the diffusion models on all 40 rules. Report it with --last 10.
grid:
  model: [edm-x1, edm-x2, edm-x3, dit-s1, dit-b1, sit-s1, sit-b1]
settings:
  held-out: none
  checkpoint.keep-every: 0
