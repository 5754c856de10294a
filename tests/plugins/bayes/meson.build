sources = files('inference_test.cpp', 'stages_test.cpp')
