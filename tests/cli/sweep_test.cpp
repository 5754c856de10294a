#include "tests/core/probe.hpp"

#include <cmath>

class Sweep : public Probe {
  protected:
    Sweep()
    {
        write("n.txt", "2");
        pipeline(R"("n": {"use": "test.read", "params": {"path": "${file}"}},
                    "f": {"use": "test.fault", "inputs": {"after": "n"}, "params": {"how": "${how}"}},
                    "s": {"use": "test.scale", "inputs": {"in": "n"}, "params": {"k": "${k}"}},
                    "r": {"use": "test.random"},
                    "w": {"use": "test.write", "params": {"path": "w.txt", "text": "${k}", "state": "state.txt"}})",
                 R"("vars": {"k": 1, "how": null, "file": "n.txt"},)");
    }

    Outcome sweep(const Strings &arguments) const { return command("sweep", arguments); }

    // The rows for one metric, or with "*" all but the timings.
    std::vector<Row> rows(const std::string &metric,
                          const std::string &file = "out/sweep.csv") const
    {
        std::vector<Row> found;
        for (Row &row : csv(file))
            if (metric == "*" ? row["metric"] != "seconds" : row["metric"] == metric)
                found.push_back(row);
        return found;
    }
};

TEST_F(Sweep, GivesTheMeanAndSpreadOfSeparateRuns)
{
    std::vector<double> draws;
    for (const char *seed : {"5", "6", "7"}) {
        ASSERT_DONE(run({"--seed", seed}));
        draws.push_back(value("r"));
    }
    write("state.txt", "kept");
    Outcome outcome =
        sweep({"--vary", "k=2..6:2", "--seed", "5", "--seeds", "3", "--keep-outputs"});
    ASSERT_DONE(outcome);
    EXPECT_CONTAINS(outcome.out, "12 ± 0");
    EXPECT_EQ(read("state.txt") + " " + read("out/runs/4/w.txt"), "kept kept4");

    std::vector<Row> scaled = rows("s.value");
    ASSERT_EQ(scaled.size(), 3U);
    EXPECT_EQ(scaled[2], (Row{{"k", "6"},
                              {"metric", "s.value"},
                              {"mean", "12"},
                              {"sd", "0"},
                              {"min", "12"},
                              {"max", "12"},
                              {"seeds", "3"},
                              {"failed", "0"},
                              {"error", ""}}));
    double mean = (draws[0] + draws[1] + draws[2]) / 3;
    double squares = 0;
    for (double draw : draws)
        squares += (draw - mean) * (draw - mean);
    EXPECT_NEAR(std::stod(rows("r.value")[0]["mean"]), mean, 1e-12);
    EXPECT_NEAR(std::stod(rows("r.value")[0]["sd"]), std::sqrt(squares / 2), 1e-12);
    EXPECT_EQ(rows("r.value", "out/runs.csv").size(), 9U);
}

TEST_F(Sweep, AListCrossesAGrid)
{
    write("specs/other.txt", "10");
    write("specs/s.json",
          R"({"list": [{"file": "other.txt"}, {"s.way": "upward"}], "grid": {"k": [3, 4]},
                              "seeds": [9], "show": ["s.value"], "across": "k"})");
    Outcome outcome = sweep({"--spec", "specs/s.json"});
    ASSERT_DONE(outcome);
    EXPECT_CONTAINS(outcome.out, "  file             s.way   3   4\n"
                                 "  specs/other.txt          30  40\n"
                                 "                   upward  6   8\n");
    EXPECT_EQ(csv("out/runs.csv")[0]["seed"], "9");
    write("specs/s.json", R"({"gird": {}})");
    EXPECT_CONTAINS(sweep({"--spec", "specs/s.json"}).err, "did you mean \"grid\"");
}

TEST_F(Sweep, FailuresAreRecordedAndTheRestGoOn)
{
    Outcome outcome = sweep({"--isolate", "--vary", "k=0,13,3", "--vary", "how=crash,none"});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_CONTAINS(outcome.err, "5 of 6 runs failed");
    std::vector<Row> failed = rows("");
    ASSERT_EQ(failed.size(), 5U);
    EXPECT_CONTAINS(failed[1]["error"], "--set k: must be at least 1");
    EXPECT_CONTAINS(failed[3]["error"], "13 is unlucky");
    EXPECT_CONTAINS(failed[4]["error"], "crashed");
    EXPECT_EQ(rows("s.value").at(0)["mean"], "6");

    for (const Strings &wrong : std::vector<Strings>{{"--vary", "kk=1,2"},
                                                     {"--vary", "k"},
                                                     {"--vary", "k=5..1"},
                                                     {"--seeds", "0"},
                                                     {"--shard", "0/2"},
                                                     {"--vary", "k=1..1e9"}})
        EXPECT_EQ(sweep(wrong).status, 2) << wrong[1];
}

TEST_F(Sweep, ResumesAfterAnInterruptionButNeverFromStaleRecords)
{
    Strings cells = {"--jobs", "1",     "--no-cache", "--vary", "how=none,interrupt",
                     "--vary", "k=1..3"};
    EXPECT_EQ(sweep(cells).status, 130);
    EXPECT_FALSE(exists("out/sweep.csv"));

    cells[4] = "how=none";
    cells[6] = "k=1..4";
    EXPECT_CONTAINS(sweep(cells).out, "4 of 4 runs, 3 of them from earlier records");
    write("n.txt", "5");
    EXPECT_CONTAINS(sweep(cells).out, "4 of 4 runs, 0 of them");
    EXPECT_EQ(rows("s.value").at(3)["mean"], "20");
}

TEST_F(Sweep, ShardsMergeIntoTheSameTable)
{
    auto with = [&](Strings more) {
        more.insert(more.end(), {"--vary", "k=11..14", "--seeds", "2"});
        return sweep(more);
    };
    EXPECT_EQ(with({"--out", "whole"}).status, 1);
    with({"--shard", "3/3"});
    with({"--shard", "1/3"});
    EXPECT_CONTAINS(with({"--merge"}).err, "3 of 8 runs have no record");
    EXPECT_FALSE(exists("out/sweep.csv"));
    with({"--shard", "2/3"});
    EXPECT_EQ(with({"--merge"}).status, 1);
    EXPECT_EQ(rows("*"), rows("*", "whole/sweep.csv"));
    EXPECT_EQ(rows("*", "out/runs.csv"), rows("*", "whole/runs.csv"));
}

TEST_F(Sweep, TheShippedOnePrintsTableTwo)
{
    for (std::string game : {"new-vegas", "fallout-4", "oblivion", "skyrim"}) {
        write("games/" + game + ".txt", "10\n0 1\n1 2\n2 3\n3 4\n5 6\n6 7\n7 8\n8 9\n");
        write("games/" + game + "-cities.csv",
              "id,city\n0,a\n1,a\n2,a\n3,a\n4,a\n5,b\n6,b\n7,b\n8,b\n9,b\n");
    }
    Outcome outcome = burgh({"sweep", "table-2", "--set", "folder=games", "--set", "runs=1",
                             "--set", "compress.generations=5"});
    ASSERT_DONE(outcome);
    EXPECT_CONTAINS(outcome.out, "ratio  distance  new-vegas  fallout-4  oblivion  skyrim");
    ASSERT_EQ(rows("score.same_city").size(), 24U);
    for (Row &row : rows("score.same_city"))
        EXPECT_EQ(row["mean"], "1");
    EXPECT_CONTAINS(burgh({"sweep", "table-2"}).err, "needs \"folder\"");
}

TEST_F(Sweep, KeptOutputsAreAlwaysThoseOfTheTable)
{
    for (const char *text : {"w.text=a\\,b", "w.text=c", "w.text=a\\,b"})
        ASSERT_DONE(sweep({"--vary", text, "--keep-outputs"}));
    EXPECT_EQ(read("out/runs/1/w.txt"), "a,b");
    EXPECT_CONTAINS(sweep({"--show", "s.valeu"}).err, "did you mean \"s.value\"");
    EXPECT_CONTAINS(sweep({"--set", "file=out/runs.csv"}).err, "will not overwrite it");
}
