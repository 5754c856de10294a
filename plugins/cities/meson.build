sources = files(
  'cities.c',
  'consensus.c',
  'division.c',
  'households.c',
  'islets.c',
  'judge.c',
  'merge.c',
  'model.c',
  'sample.c',
  'search.c',
  'stage.c',
  'web.c',
)
