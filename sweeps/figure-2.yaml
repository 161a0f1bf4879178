# The runs from which docs/figures.md remakes the diffusion paper's Figure 2.
grid:
  model: [masked-sets, masked-cells, dit-tiny, sit-panels]
settings:
  seed: 1
  complete: {count: 0, final-count: 0}
only:
  masked-sets:
    settings:
      checkpoint: {first: 10, every: 2000}
      generate: {count: 1024, final-count: 8192}
  masked-cells:
    settings:
      steps: 1280
      checkpoint: {first: 80, every: 1280}
      sample.shard-size: 128
      generate: {count: 128, final-count: 256}
  dit-tiny:
    settings:
      steps: 1280
      checkpoint: {first: 20, every: 1280}
      generate: {count: 128, final-count: 256}
  # The solvers are those of Gaussian diffusion, which on a CPU learns only easier puzzles.
  sit-panels:
    settings:
      steps: 2500
      data.objects: one
      rules: shape
      held-out: none
      checkpoint: {first: 2500, every: 2500}
      generate: {count: 0, final-count: 512}
    recipes:
      - ddim:steps=5,10,20,50,count=512
      - ddpm:steps=5,10,20,count=512
      - euler:steps=5,10,20,50,count=512
      - sde:steps=5,10,20,50,count=512
