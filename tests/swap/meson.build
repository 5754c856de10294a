# These see the released public headers and nothing else of the project, nor GLib.
other_sources = ['other.c', 'other_advice.c', 'other_files.c', 'other_map.c', 'other_people.c']
foreach name, sources : {'other': other_sources, 'relay': 'relay.c'}
  product += shared_module(name, sources,
    name_prefix: '',
    include_directories: '../abi/1.1',
    build_by_default: false,
  )
endforeach
