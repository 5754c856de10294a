sources = files('divergence_stage.c', 'plugin.c', 'tally.c')
