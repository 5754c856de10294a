common_sources += files(
  'backgrounds.c',
  'cities.c',
  'city_map.c',
  'design.c',
  'lock.c',
  'people.c',
  'stored.c',
)
