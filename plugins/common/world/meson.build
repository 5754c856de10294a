common_sources += files(
  'cities.c',
  'people.c',
)
