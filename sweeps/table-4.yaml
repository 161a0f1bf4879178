# The paper's Table 4: DiT by size and patch. Report it with --last 10.
grid:
  model: [dit-s1, dit-b1, dit-s3, dit-b3]
# The defects of the paper's code, which its figures rest on; see docs/paper.md.
only:
  dit-s1:
    settings: {complete.clip: -1..1}
  dit-b1:
    settings: {complete.clip: -1..1}
  dit-s3:
    settings: {complete.clip: -1..1}
  dit-b3:
    settings: {complete.clip: -1..1}
