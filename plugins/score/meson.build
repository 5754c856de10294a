sources = files(
  'merges_stage.c',
  'partition_stage.c',
  'plugin.c',
)
