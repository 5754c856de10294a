sources = files(
  'changes_stage.c',
  'load_design_stage.c',
  'load_lock_stage.c',
  'lock_file.c',
  'plugin.c',
  'save_lock_stage.c',
  'summary_stage.c',
)
