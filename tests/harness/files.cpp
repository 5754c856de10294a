#include "tests/harness/folders.h"
#include "tests/harness/harness.hpp"

#include <fstream>
#include <sstream>

std::string source_path(const std::string &relative)
{
    return SOURCE_FOLDER "/" + relative;
}

std::string build_path(const std::string &relative)
{
    return BUILD_FOLDER "/" + relative;
}

std::string data_path(const std::string &relative)
{
    const char *folder = g_getenv("BURGH_TEST_DATA");
    return (folder ? folder : source_path("../shared/data")) + "/" + relative;
}

bool has_data()
{
    return g_file_test(data_path("games").c_str(), G_FILE_TEST_IS_DIR);
}

std::string read_file(const std::string &path)
{
    std::ifstream file(path, std::ios::binary);
    if (!file)
        throw std::runtime_error("cannot read " + path);
    std::ostringstream content;
    content << file.rdbuf();
    return content.str();
}

testing::AssertionResult contains(const std::string &text, const std::string &part)
{
    if (text.find(part) != std::string::npos)
        return testing::AssertionSuccess();
    return testing::AssertionFailure() << "\"" << part << "\" is not in:\n" << text.substr(0, 4000);
}
