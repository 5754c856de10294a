common_sources += files(
  'palette.c',
  'scatter.c',
  'svg.c',
)
