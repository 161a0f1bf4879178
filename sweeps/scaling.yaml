# The paper's scaling by data and model size. The largest dataset needs a heap of about 7 GB.
grid:
  model: [edm-x2, edm-x3, dit-s1, dit-b1, sit-s1, sit-b1, gpt2-s, gpt2-b, gpt2-m]
  per-rule: [400, 4000, 40_000, 400_000]
# The defects of the paper's code, which its figures rest on; see docs/paper.md.
only:
  edm-x2:
    settings: {replace-nan-gradients: true, complete.hidden: each-row, complete.criterion: own-rule}
  edm-x3:
    settings: {replace-nan-gradients: true, complete.hidden: each-row, complete.criterion: own-rule}
  dit-s1:
    settings: {complete.clip: -1..1}
  dit-b1:
    settings: {complete.clip: -1..1}
