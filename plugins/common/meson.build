# Code that plugins share. It is static, so a plugin takes in only what it calls.
common_sources = []
foreach topic : ['algebra', 'bayes', 'graph', 'rules', 'svg', 'table', 'world', 'xml']
  if fs.exists(topic / 'meson.build')
    subdir(topic)
  endif
endforeach

common_dependencies = [support, blas, libxml]
common = declare_dependency(
  link_with: static_library('common', common_sources, dependencies: common_dependencies),
  dependencies: common_dependencies,
)
