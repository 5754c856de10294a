sources = files('degenerate_test.cpp', 'shipped_test.cpp')
