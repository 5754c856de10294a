sources = files(
  'conjugate_gradient.c',
  'diffusion.c',
  'diffusion_stage.c',
  'elimination.c',
  'equilibrium.c',
  'flow.c',
  'plugin.c',
)
