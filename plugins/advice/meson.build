sources = files(
  'enemies_stage.c',
  'findings.c',
  'gather_stage.c',
  'homes_stage.c',
  'journey.c',
  'plugin.c',
  'quest_steps.c',
  'quests_stage.c',
  'reasons_stage.c',
  'society.c',
  'traders_stage.c',
)
