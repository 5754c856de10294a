sources = files('shipped_test.cpp')
