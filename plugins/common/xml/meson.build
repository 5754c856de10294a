common_sources += files(
  'escape.c',
  'graphml_writer.c',
  'parse.c',
)
