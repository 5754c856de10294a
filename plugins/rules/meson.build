sources = files(
  'check_stage.c',
  'checks.c',
  'load_stage.c',
  'plugin.c',
  'proof.c',
)
