project('acme', 'c', default_options: ['c_std=c11', 'warning_level=2', 'buildtype=release'])

burgh = dependency('burgh', version: '>=1.0')

# A plugin needs burgh's headers and links nothing of it.
plugin = shared_module('acme-plugin', 'plugin.c',
  name_prefix: '',
  dependencies: burgh.partial_dependency(compile_args: true, includes: true),
  gnu_symbol_visibility: 'hidden',
  install: true,
  install_dir: burgh.get_variable('plugindir'),
)

program = find_program(burgh.get_variable('program'))
test('follows the ABI', program, args: ['plugin', 'check', plugin], timeout: 120)
test('parts two families', find_program('sh'), args: [files('test.sh'), program.full_path()],
  depends: plugin,
  workdir: meson.current_build_dir(),
)
