sources = files(
  'linkage.c',
  'linkage_stage.c',
  'plugin.c',
)
