sources = files(
  'cast.c',
  'estimate.c',
  'learn_stage.c',
  'write_rules.c',
)
