// What was built against a release keeps working.
#include "tests/harness/harness.hpp"

TEST(Abi, NoMemberOrConstantHasMoved)
{
    Workspace space;
    for (auto [minor, member] :
         {std::pair{"0", "BurghServices.write "}, {"1", "BurghServices.seed "}}) {
        Outcome released = space.execute({build_path("tests/abi/layout-released-") + minor});
        EXPECT_CONTAINS(released.out, member);
        EXPECT_EQ(space.execute({build_path("tests/abi/layout-current-") + minor}).out,
                  released.out);
    }
}

TEST(Abi, AReleasedProgramRunsAReleasedPlugin)
{
    Workspace space;
    space.write("ties.csv", "source,target,weight\na,b,1\nb,c,2\n");
    space.write("homes.csv", "id,city\na,Ash\nb,Birch\nc,Ash\n");
    space.write("coin.bif",
                "network coin { }\nvariable side { type discrete [ 2 ] { heads, tails }; }\n"
                "probability ( side ) { table 0.25, 0.75; }\n");
    space.write("p.json", R"({"burgh": 1, "stages": {
        "g": {"use": "load.graph", "params": {"path": "ties.csv"}},
        "t": {"use": "load.table", "params": {"path": "homes.csv"}},
        "p": {"use": "load.partition", "params": {"path": "homes.csv"}},
        "n": {"use": "load.rules", "params": {"path": "coin.bif"}},
        "x": {"use": "embed.diffusion", "inputs": {"graph": "g"}},
        "score": {"use": "score.partition", "inputs": {"partition": "p"}},
        "old": {"use": "released.everything",
                "inputs": {"graph": "g", "table": "t", "partition": "p", "points": "x", "network": "n", "scores": "score"}},
        "save": {"use": "save.table", "inputs": {"data": "old"}, "params": {"path": "old.csv"}}}})");
    Outcome outcome =
        space.execute({build_path("tests/abi/released-program"), build_path("tests/abi")});
    ASSERT_DONE(outcome);
    // The draw is the one that 1.0 made: a seed must go on giving the same world.
    EXPECT_EQ(outcome.out, "version 1, describe 0, check 1\n"
                           "table: 3 rows, the last on line 4\npartition: b in Birch\npoints: 3\n"
                           "network: tails is 0.75\nscore: 2 groups\ndrew 586169\n2 groups\n");
    EXPECT_EQ(space.read("made/old.csv"), "id,group,strength,word\na,0,,yes\nb,1,3,\nc,0,2,yes\n");
    EXPECT_EQ(space.read("made/start.txt"), "source");
}

TEST(Abi, TheEmbeddingExampleWorksAndTheLibraryIsSilent)
{
    Workspace space;
    space.write("ties.csv", "source,target\na,b\nb,c\nc,a\nx,y\n");
    Outcome outcome = space.execute({build_path("tests/abi/embed"), "ties.csv", "2"});
    ASSERT_DONE(outcome);
    EXPECT_CONTAINS(outcome.out, "c lives in city 0\nx lives in city 1\n");
    EXPECT_CONTAINS(outcome.err, "cities is done\n");
    EXPECT_FALSE(space.exists("out"));

    outcome = space.execute({build_path("tests/abi/embed"), "absent.csv"});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_EQ(outcome.out + outcome.err,
              "ties: absent.csv: cannot be read: No such file or directory\n");
}

TEST(Abi, TheLibraryExportsItsHeaderAndNothingElse)
{
    Outcome symbols =
        Workspace().execute({"nm", "-D", "--defined-only", "-j", build_path("core/libburgh.so")});
    ASSERT_DONE(symbols);
    std::string header = read_file(source_path("include/burgh/burgh.h"));
    g_auto(GStrv) names = g_strsplit(symbols.out.c_str(), "\n", -1);
    for (char **name = names; **name; name++) {
        if (**name != '_') {
            EXPECT_CONTAINS(header, std::string(*name) + "(");
        }
    }
}
