sources = files(
  'comparison.c',
  'matching.c',
  'page.c',
  'stage.c',
  'summary.c',
  'tiling.c',
)
sources += embed.process('comparison.html', 'comparison.css')
