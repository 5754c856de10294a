common_sources += files(
  'cities.c',
  'design.c',
  'lock.c',
  'people.c',
  'stored.c',
)
