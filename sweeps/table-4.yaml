# The paper's Table 4: DiT by size and patch. Report it with --last 10.
grid:
  model: [dit-s1, dit-b1, dit-s3, dit-b3]
settings:
  checkpoint.keep-every: 0
