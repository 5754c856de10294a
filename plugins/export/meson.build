sources = files(
  'graphml_stage.c',
  'page_stage.c',
  'plugin.c',
  'roster.c',
  'world.c',
  'world_stage.c',
)
sources += embed.process(
  'page/main.js',
  'page/model.js',
  'page/painter.js',
  'page/panels.js',
  'page/viewport.js',
  'page/world.css',
  'page/world.html',
  'world.schema.json',
)
