common_sources += files(
  'cloud.c',
  'dense.c',
  'inverse.c',
  'sample.c',
)
