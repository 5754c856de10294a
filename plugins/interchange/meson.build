sources = files('plugin.c', 'save_stage.c', 'writers.c')
