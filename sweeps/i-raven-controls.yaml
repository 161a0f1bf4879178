# A model that sees only the candidates, on each way of making them.
grid:
  model: [candidates-only]
  data.distractors: [bisected, impartial, one-change]
