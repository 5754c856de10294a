sources = files(
  'comparison.c',
  'matching.c',
  'page.c',
  'stage.c',
  'summary.c',
)
sources += embed.process('comparison.html', 'comparison.css')
