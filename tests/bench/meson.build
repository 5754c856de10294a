# What scripts/bench needs beside the product. The host's own cost is timed on trivial stages.
alias_target('bench',
  executable('stopwatch', 'stopwatch.c',
    link_with: libburgh,
    dependencies: [abi, glib],
    build_by_default: false,
  ),
  shared_module('probe', '../core/plugins/probe.c',
    name_prefix: '',
    dependencies: abi,
    gnu_symbol_visibility: 'hidden',
    build_by_default: false,
  ),
)
