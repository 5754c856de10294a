support_dependencies = [abi, glib, json_glib, libm]
support = declare_dependency(
  link_with: static_library('support',
    'ancestry.c', 'csv_writer.c', 'document.c', 'dot.c', 'error.c', 'groups.c', 'json_screen.c',
    'huge_pages.c', 'json_writer.c', 'near_miss.c', 'number.c', 'text.c',
    include_directories: '..',
    dependencies: support_dependencies,
  ),
  include_directories: '..',
  dependencies: support_dependencies,
)
