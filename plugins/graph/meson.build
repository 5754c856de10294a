sources = files(
  'generate.c',
  'generate_stage.c',
  'perturb.c',
  'perturb_stage.c',
  'plugin.c',
  'tie_set.c',
)
