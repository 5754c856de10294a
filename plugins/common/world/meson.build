common_sources += files(
  'people.c',
)
