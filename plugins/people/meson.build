sources = files(
  'appoint.c',
  'backgrounds_stage.c',
  'census.c',
  'dossier.c',
  'merge_stage.c',
  'name_pool.c',
  'offices.c',
  'plugin.c',
  'quotas_stage.c',
  'roll.c',
  'stated.c',
  'townsfolk_stage.c',
)
