# When rules are learned and when copying starts, by the size of the dataset: finding 6 of docs/paper.md.
grid:
  model: [sit-panels, masked-sets]
  per-rule: [4, 40, 400, 4000]
  seed: [1, 2, 3]
settings:
  generate.count: 512
  generate.final-count: 1024
  complete.count: 0
only:
  sit-panels:
    settings:
      data.objects: one
      rules: shape
      held-out: none
      steps: 3000
      checkpoint.every: 500
      generate.steps: 20
  masked-sets:
    settings:
      steps: 1500
      checkpoint.first: 60
      checkpoint.every: 500
