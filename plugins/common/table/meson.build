common_sources += files(
  'columns.c',
  'ids.c',
  'table_writer.c',
)
