# The paper's linear probes: by layer and time input, through training, and by the size of their training set.
grid:
  model: [dit-s1, sit-s1, edm-x2]
recipes:
  - probe:report=best
# The defects of the paper's code, which its figures rest on; see docs/paper.md.
only:
  dit-s1:
    settings: {complete.clip: -1..1}
    recipes:
      - probe:report=best,time=25,sizes=15,60,300,3000,at=0,20000,100000,200000,500000,last
  sit-s1:
    recipes:
      - probe:report=best,time=0.9,sizes=15,60,300,3000,at=0,20000,100000,200000,500000,last
  edm-x2:
    settings: {replace-nan-gradients: true, complete.hidden: each-row, complete.criterion: own-rule}
    recipes:
      - probe:report=best,time=0.3,sizes=15,60,300,3000,at=0,20000,100000,200000,500000,last
