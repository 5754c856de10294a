// What every suite needs: a scratch folder, the burgh program, and pipelines run in this process.
#pragma once

#include <burgh/burgh.h>
#include <burgh/plugin.h>
#include <gtest/gtest.h>
#include <json-glib/json-glib.h>

#include <map>
#include <memory>
#include <string>
#include <vector>

using Strings = std::vector<std::string>;
using Row = std::map<std::string, std::string>; // a CSV row, by header

std::string source_path(const std::string &relative);
std::string build_path(const std::string &relative);
std::string read_file(const std::string &path);

// Other people's data, which the project does not ship: ../shared/data, or BURGH_TEST_DATA.
std::string data_path(const std::string &relative);
bool has_data();
#define SKIP_WITHOUT_DATA()                                                                        \
    if (!has_data())                                                                               \
    GTEST_SKIP() << "no outside data"

testing::AssertionResult contains(const std::string &text, const std::string &part);
#define EXPECT_CONTAINS(text, part) EXPECT_TRUE(contains(text, part))

// A call for testing plain algorithms: its loops run serially, and it is never cancelled.
BurghCall *serial_call();

struct Outcome {
    int status = -1;
    std::string out;
    std::string err;
};
#define ASSERT_DONE(outcome)                                                                       \
    do {                                                                                           \
        const Outcome &finished = (outcome);                                                       \
        ASSERT_EQ(finished.status, 0) << finished.err;                                             \
    } while (false)

// A pipeline that ran in this process. `out` has its reports; `err` its notes and errors.
struct Results : Outcome {
    std::shared_ptr<BurghRun> run;
    const BurghBuffer *buffer(const std::string &output) const; // throws if it was not made
};

// A temporary folder, which is the working directory of what runs in it and has its own cache.
// Reading what is not there throws.
class Workspace {
  public:
    Workspace();
    ~Workspace();
    Workspace(const Workspace &) = delete;
    Workspace &operator=(const Workspace &) = delete;

    std::string path(const std::string &relative) const;
    std::string write(const std::string &relative, const std::string &content) const; // its path
    std::string read(const std::string &relative) const;
    bool exists(const std::string &relative) const;
    std::vector<Row> csv(const std::string &relative) const;
    std::shared_ptr<JsonNode> json(const std::string &relative) const;
    double metric(const std::string &stage, const std::string &name,
                  const std::string &out = "out") const;

    // Runs any program, found on PATH. `environment` adds NAME=VALUE entries.
    Outcome execute(const Strings &command, const Strings &environment = {}) const;
    Outcome burgh(const Strings &arguments, const Strings &environment = {}) const;

    // Runs the members of a "stages" object, uncached, keeping the outputs that `keep` names.
    Results stages(const std::string &members, const Strings &keep = {}, int seed = 1,
                   int jobs = 2) const;

  private:
    std::string root;
};
