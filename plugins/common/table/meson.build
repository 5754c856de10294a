common_sources += files(
  'columns.c',
  'ids.c',
  'ids_order.c',
  'table_writer.c',
)
