# Gaussian diffusion on puzzles that a CPU can learn, and its solvers compared: finding 7 of docs/paper.md.
grid:
  model: [sit-panels]
  seed: [1, 2, 3]
settings:
  data.objects: one
  rules: shape
  held-out: none
recipes:
  - ddim:steps=3,5,10,20,50,200,count=1024
  - ddpm:steps=3,5,10,20,200,count=1024
  - euler:steps=5,10,50,count=1024
  - sde:steps=5,10,50,count=1024
  - ddnm
  - tds
