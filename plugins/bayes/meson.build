sources = files(
  'answer.c',
  'breakdown_stage.c',
  'characters.c',
  'fill.c',
  'generate_stage.c',
  'likeliest_stage.c',
  'plugin.c',
  'probability_stage.c',
  'query_stage.c',
  'question.c',
  'rows.c',
)
