sources = files(
  'diagnosis.c',
  'fit.c',
  'objective.c',
  'plugin.c',
  'rules_stage.c',
  'summary.c',
  'sweep.c',
  'sweep_stage.c',
  'tuning.c',
)
libraries = [nlopt]
