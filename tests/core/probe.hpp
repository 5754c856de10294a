// A workspace whose search path has test plugins on it.
#pragma once

#include "tests/harness/harness.hpp"

class Probe : public testing::Test, protected Workspace {
  protected:
    Probe() { install("probe"); }

    void install(const std::string &plugin, const std::string &as = "") const
    {
        write(as.empty() ? "plugins/" + plugin + ".so" : as,
              read_file(build_path("tests/core/plugins/" + plugin + ".so")));
    }

    // Writes p.json. `head` is any members before "stages", each with its comma.
    void pipeline(const std::string &members, const std::string &head = "",
                  const std::string &file = "p.json") const
    {
        write(file, R"({"burgh": 1, )" + head + R"( "stages": {)" + members + "}}");
    }

    Outcome command(const std::string &name, Strings arguments = {},
                    const Strings &environment = {}) const
    {
        arguments.insert(arguments.begin(), {name, "p.json", "--plugin-path", "plugins"});
        return burgh(arguments, environment);
    }

    Outcome run(const Strings &arguments = {}, const Strings &environment = {}) const
    {
        return command("run", arguments, environment);
    }

    double value(const std::string &stage) const { return metric(stage, "value"); }
    bool ran(const std::string &stage) const
    {
        return contains(read("out/metrics.json"), '"' + stage + '"');
    }
};
