# The paper's comparison of solvers by step count.
grid:
  model: [dit-s1, sit-s1, edm-x2]
settings:
  checkpoint.keep-every: 0
only:
  dit-s1:
    recipes:
      - ddim:steps=5,10,20,50,100,200,500,1000
      - ddpm:steps=5,10,20,50,100,200,500,1000
  sit-s1:
    recipes:
      - euler:steps=4,9,19,49,99,249
      - sde:steps=10,20,50,100,250
  edm-x2:
    recipes:
      - heun:steps=5,10,20,50,100,500
      - churn:steps=10,20,50,100,500
