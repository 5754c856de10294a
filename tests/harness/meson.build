product = [plugin_modules]
harness_dependencies = [support, gtest]
harness = declare_dependency(
  link_with: static_library('harness', 'serial_call.cpp',
    dependencies: harness_dependencies,
    override_options: ['optimization=0'],
    build_by_default: false,
  ),
  dependencies: harness_dependencies,
)
