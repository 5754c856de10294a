# 1.0/ and 1.1/ hold the headers as they were released. Never edit them: what is built from them,
# here and in tests/swap, stands for every plugin and program built against that release.
released = include_directories('1.0')

product += shared_module('released', 'released_plugin.c',
  name_prefix: '',
  include_directories: released,
  build_by_default: false,
)
product += executable('released-program', 'released_program.c',
  include_directories: released,
  link_with: libburgh,
  build_by_default: false,
)
foreach minor : ['0', '1']
  foreach age, headers : {'released': '1.' + minor, 'current': '../../include'}
    product += executable('layout-@0@-@1@'.format(age, minor), 'layout.c',
      c_args: '-DMINOR=' + minor,
      include_directories: headers,
      build_by_default: false,
    )
  endforeach
endforeach
product += executable('embed', '../../examples/embed.c',
  dependencies: abi,
  link_with: libburgh,
  build_by_default: false,
)

sources = files('abi_test.cpp', 'layout_test.cpp')
libraries = [core]
