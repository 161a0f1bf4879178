# The paper's comparison of completion methods, by steps and particles and through training.
grid:
  model: [dit-s1, edm-x2, gpt2-m]
settings:
  checkpoint.keep-every: 0
recipes:
  - random
only:
  dit-s1:
    recipes:
      - tds:steps=10,20,50,100,250,1000
      - tds:particles=1,4,25,256
      - tds:at=20000,100000,200000,500000
      - repaint
  edm-x2:
    recipes:
      - ddnm
