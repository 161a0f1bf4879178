# The paper's comparison of completion methods, by steps and particles and through training.
grid:
  model: [dit-s1, edm-x2, gpt2-m]
recipes:
  - random
# The defects of the paper's code, which its figures rest on; see docs/paper.md.
only:
  dit-s1:
    settings: {complete.clip: -1..1}
    recipes:
      - tds:clip=-1..1,steps=10,20,50,100,250,1000
      - tds:clip=-1..1,particles=1,4,25,256
      - tds:clip=-1..1,at=20000,100000,200000,500000
      - repaint:clip=-1..1,hidden=each-row,criterion=own-rule
  edm-x2:
    settings: {replace-nan-gradients: true, complete.hidden: each-row, complete.criterion: own-rule}
    recipes:
      - ddnm:hidden=each-row,criterion=own-rule
