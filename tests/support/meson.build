sources = files('support_test.cpp')
