product = [program, worker, plugin_modules]
configure_file(output: 'folders.h', configuration: {
  'SOURCE_FOLDER': '"@0@"'.format(meson.project_source_root()),
  'BUILD_FOLDER': '"@0@"'.format(meson.project_build_root()),
})
harness_dependencies = [support, gtest, declare_dependency(link_with: libburgh)]
harness = declare_dependency(
  link_with: static_library('harness', 'files.cpp', 'serial_call.cpp', 'workspace.cpp',
    dependencies: harness_dependencies,
    override_options: ['optimization=0'],
    build_by_default: false,
  ),
  dependencies: harness_dependencies,
)
