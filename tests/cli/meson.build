sources = files('commands_test.cpp', 'sweep_test.cpp')
