sources = files(
  'format.c',
  'graph_csv.c',
  'graph_dot.c',
  'graph_stage.c',
  'plugin.c',
  'table_stage.c',
)
