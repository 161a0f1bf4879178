# The paper's comparison of solvers by step count.
grid:
  model: [dit-s1, sit-s1, edm-x2]
# The defects of the paper's code, which its figures rest on; see docs/paper.md.
only:
  dit-s1:
    settings: {complete.clip: -1..1}
    recipes:
      - ddim:steps=5,10,20,50,100,200,500,1000
      - ddpm:steps=5,10,20,50,100,200,500,1000
  sit-s1:
    recipes:
      - euler:steps=4,9,19,49,99,249
      - sde:steps=10,20,50,100,250
  edm-x2:
    settings: {replace-nan-gradients: true, complete.hidden: each-row, complete.criterion: own-rule}
    recipes:
      - heun:steps=5,10,20,50,100,500
      - churn:steps=10,20,50,100,500
