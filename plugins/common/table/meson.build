common_sources += files(
  'columns.c',
  'ids.c',
)
