sources = files(
  'distances.c',
  'evolution.c',
  'landmarks.c',
  'mds.c',
  'plugin.c',
  'projection.c',
  'projection_stage.c',
  'stress.c',
)
libraries = [nlopt]
