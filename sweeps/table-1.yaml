# The paper's Table 1: every model on 35 rules. Report it with --last 10.
grid:
  model: [edm-x1, edm-x2, edm-x3, dit-s1, dit-b1, sit-s1, sit-b1, gpt2-s, gpt2-b, gpt2-m]
# The defects of the paper's code, which its figures rest on; see docs/paper.md.
only:
  edm-x1:
    settings: {replace-nan-gradients: true, complete.hidden: each-row, complete.criterion: own-rule}
  edm-x2:
    settings: {replace-nan-gradients: true, complete.hidden: each-row, complete.criterion: own-rule}
  edm-x3:
    settings: {replace-nan-gradients: true, complete.hidden: each-row, complete.criterion: own-rule}
  dit-s1:
    settings: {complete.clip: -1..1}
  dit-b1:
    settings: {complete.clip: -1..1}
