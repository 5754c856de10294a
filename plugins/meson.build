blas = [dependency('openblas', include_type: 'system'), dependency('lapacke')]
nlopt = dependency('nlopt')
libcsv = cc.find_library('csv', has_headers: 'csv.h')
libxml = dependency('libxml-2.0', include_type: 'system')

subdir('common')

# Each folder sets `sources` and, if it needs any, `libraries`. The modules are made here so that
# they land in one folder, as they do when installed.
plugin_names = [
  'advice',
  'bayes',
  'cities',
  'compare',
  'compress',
  'diffusion',
  'divergence',
  'draw',
  'export',
  'graph',
  'igraph',
  'interchange',
  'kmeans',
  'learn',
  'linkage',
  'load',
  'map',
  'people',
  'projection',
  'rules',
  'save',
  'score',
  'steer',
  'tune',
  'world',
]
plugin_code = {} # for the tests of a plugin's plain functions
plugin_modules = []
foreach name : plugin_names
  sources = []
  libraries = []
  subdir(name)
  if sources.length() == 0
    continue
  endif
  code = static_library(name + '-code', sources, dependencies: [common, libraries])
  plugin_code += {name: declare_dependency(link_with: code, dependencies: [common, libraries])}
  plugin_modules += shared_module(name,
    name_prefix: '',
    link_whole: code,
    dependencies: [common, libraries],
    install: true,
    install_dir: private_libdir / 'plugins',
  )
endforeach
