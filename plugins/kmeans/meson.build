sources = files(
  'hartigan.c',
  'kmeans.c',
  'kmeans_stage.c',
  'lloyd.c',
  'plugin.c',
  'seeding.c',
)
