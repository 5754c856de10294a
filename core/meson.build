up = []
foreach part : get_option('libdir').split('/')
  up += '..'
endforeach
configure_file(output: 'config.h', configuration: {
  'BURGH_VERSION': '"@0@"'.format(meson.project_version()),
  'LIBDIR_TO_DATADIR': '"@0@"'.format('/'.join(up) / get_option('datadir')),
})

# Tells the library that it is in a build tree: see plugin/locations.c.
configure_file(input: 'source-folder.in', output: 'source-folder',
  configuration: {'folder': meson.project_source_root()},
)

core_sources = files(
  'data/buffer.c',
  'data/buffer_add.c',
  'data/buffer_variant.c',
  'data/cache.c',
  'data/check.c',
  'data/check_network.c',
  'data/digest.c',
  'describe.c',
  'plan/each.c',
  'plan/expand.c',
  'plan/order.c',
  'plan/params.c',
  'plan/pipeline.c',
  'plan/plan.c',
  'plan/plan_dot.c',
  'plan/shipped.c',
  'plan/values.c',
  'plan/variables.c',
  'plan/wiring.c',
  'plugin/child.c',
  'plugin/declaration.c',
  'plugin/declaration_check.c',
  'plugin/host.c',
  'plugin/locations.c',
  'plugin/module.c',
  'plugin/param.c',
  'plugin/plugin.c',
  'run/conclude.c',
  'run/files.c',
  'run/fingerprint.c',
  'run/perform.c',
  'run/run.c',
  'run/schedule.c',
  'stage/call.c',
  'stage/isolate.c',
  'stage/job.c',
  'stage/pool.c',
  'stage/result.c',
  'trial/exports.c',
  'trial/specimen.c',
  'trial/trial.c',
)
core_dependencies = [support, threads, dependency('dl'), dependency('libxxhash')]
core_code = static_library('core', core_sources, dependencies: core_dependencies)
core = declare_dependency(link_with: core_code, dependencies: core_dependencies)

libburgh = shared_library('burgh',
  link_whole: core_code,
  include_directories: '../include', # for the pkg-config file of a build tree
  dependencies: core_dependencies,
  version: meson.project_version(),
  install: true,
)

worker = executable('burgh-worker', 'worker.c',
  dependencies: core,
  install: true,
  install_dir: private_libdir,
)

program_sources = files(
  'cli/catalog.c',
  'cli/console.c',
  'cli/describe.c',
  'cli/init.c',
  'cli/interrupt.c',
  'cli/kit.c',
  'cli/main.c',
  'cli/options.c',
  'cli/plugin.c',
  'cli/progress.c',
  'cli/run.c',
  'cli/schema.c',
  'cli/summary.c',
  'cli/sweep/cell.c',
  'cli/sweep/command.c',
  'cli/sweep/print.c',
  'cli/sweep/spec.c',
  'cli/sweep/table.c',
  'cli/sweep/values.c',
  'cli/sweep/work.c',
)
