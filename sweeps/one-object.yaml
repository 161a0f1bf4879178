# Gaussian diffusion on puzzles that a CPU can learn, and its solvers compared on a model that knows the rules.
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
  - ddnm
  - tds
