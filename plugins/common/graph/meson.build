common_sources += files(
  'adjacency.c',
)
