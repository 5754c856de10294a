"""What a release offered is still offered, and what users stored with it still opens.

Each numbered folder was written by that release, and is never edited: its commands, stages and
variables, a copy of its pipelines, a project from `burgh init` with its lock, and the world
which that gave. scripts/freeze_release.py writes them.
"""

import json
import math
import re
import shutil

from harness import SOURCE, Workspace


def by(key, items):
    return {item[key]: item for item in items}


def bounds(param):
    low = param.get("minimum", param.get("exclusiveMinimum", -math.inf))
    high = param.get("maximum", param.get("exclusiveMaximum", math.inf))
    return (low, "exclusiveMinimum" in param), (high, "exclusiveMaximum" not in param)


class Release(Workspace):
    version = "1.0"

    def setUp(self):
        super().setUp()
        self.release = SOURCE / "tests/release" / self.version
        self.interface = self.json(self.release / "interface.json")


class Interface(Release):
    def setUp(self):
        super().setUp()
        catalog = json.loads(self.burgh("list", "--json").stdout)
        self.stages = by("id", catalog["stages"])
        self.pipelines = by("name", catalog["pipelines"])

    def test_commands_keep_their_flags(self):
        for command, flags in self.interface["commands"].items():
            offered = re.findall(r"--[a-z-]+", self.burgh(command, "--help").stdout)
            self.assertLessEqual(set(flags), set(offered), command)

    def check_inputs(self, old, new):
        ports = by("name", new["inputs"])
        for port in old["inputs"]:
            now = ports.pop(port["name"])
            if now["type"] != "*":
                self.assertLessEqual(set(port["type"].split("|")), set(now["type"].split("|")))
            self.assertGreaterEqual(now["optional"], port["optional"])
            self.assertEqual(now["list"], port["list"])
        self.assertEqual([name for name, port in ports.items() if not port["optional"]], [])

    def check_outputs(self, old, new):
        # A loader leaves its output out only if the parameter `optional`, which is newer, is set.
        on_request = by("name", new["params"]).get("optional", {}).get("default") is False
        # A bare stage name stands for its first output.
        self.assertGreaterEqual(len(new["outputs"]), len(old["outputs"]))
        for port, now in zip(old["outputs"], new["outputs"], strict=False):
            self.assertEqual((now["name"], now["type"]), (port["name"], port["type"]))
            self.assertLessEqual(now["optional"], port["optional"] or on_request)

    def check_params(self, old, new):
        params = by("name", new["params"])
        for param in old["params"]:
            now = params.pop(param["name"])
            self.assertEqual((now["type"], now["default"]), (param["type"], param["default"]))
            self.assertLessEqual(now["required"], param["required"])
            self.assertLessEqual(bounds(now)[0], bounds(param)[0])
            self.assertGreaterEqual(bounds(now)[1], bounds(param)[1])
            if "choices" in now:
                self.assertLessEqual(set(param["choices"]), set(now["choices"]))
        self.assertEqual([name for name, param in params.items() if param["required"]], [])

    def test_stages_keep_their_ports_and_parameters(self):
        for stage in self.interface["stages"]:
            with self.subTest(stage["id"]):
                for check in (self.check_inputs, self.check_outputs, self.check_params):
                    check(stage, self.stages[stage["id"]])

    def test_pipelines_keep_their_variables_ports_and_files(self):
        for old in self.interface["pipelines"]:
            with self.subTest(old["name"]):
                new = self.pipelines[old["name"]]
                self.check_inputs(old, new)
                self.assertEqual(new["outputs"][: len(old["outputs"])], old["outputs"])
                self.assertLessEqual(set(old["writes"]), set(new["writes"]))
                self.assertLessEqual(set(by("name", old["vars"])), set(by("name", new["vars"])))

    def test_set_reaches_the_same_stages_by_the_same_names(self):
        for path in (self.release / "pipelines").rglob("*.json"):
            old = json.loads(path.read_text()).get("stages", {})
            new = self.json(self.pipelines[path.stem]["file"]) if old else {}
            for name, stage in old.items():
                with self.subTest(f"{path.stem}: {name}"):
                    use = new["stages"][name].get("use")
                    default = new["vars"].get(str(use).strip("${}"), use)  # if it is now a variable
                    self.assertIn(stage.get("use"), (use, default))


class StoredFiles(Release):
    def test_copies_of_the_pipelines_run(self):
        shutil.copytree(self.release / "pipelines", self.root / "copy")
        quicker = {"compress": ["--set", "method=compress.anneal"]}
        for old in self.interface["pipelines"]:
            name = old["name"]
            if (self.root / f"copy/{name}.json").exists():
                with self.subTest(name):
                    self.burgh("run", f"copy/{name}.json", "--out", name, *quicker.get(name, []))
                    for file in old["writes"]:
                        self.assertTrue((self.root / name / file).stat().st_size, file)

    def assert_holds_released_rows(self, name, key):
        rows = {key(row): row for row in self.csv(f"out/{name}")}
        for row in self.csv(self.release / "world" / name):
            self.assertLessEqual(row.items(), rows[key(row)].items(), name)

    def assert_is_released_world(self):
        self.assert_holds_released_rows("npcs.csv", lambda row: row["id"])
        self.assert_holds_released_rows("cities.csv", lambda row: row["id"])
        self.assert_holds_released_rows("roads.csv", lambda row: (row["from"], row["to"]))
        old, new = self.json(self.release / "world/world.json"), self.json("out/world.json")
        self.assertEqual(new["version"], old["version"])
        for key, records in old.items():
            if isinstance(records, list):
                self.assertLessEqual(set(records[0]), set(new[key][0]), key)
        for key in ("npcs", "cities", "ties", "roads", "quests", "steps"):
            self.assertEqual(len(new[key]), len(old[key]), key)

    def test_a_project_keeps_its_world_under_any_seed(self):
        shutil.copytree(self.release / "project", self.root, dirs_exist_ok=True)
        for seed in (7, 1):  # the second run reads the lock that the first wrote
            self.burgh("run", "pipeline.json", "--seed", seed)
            self.assert_is_released_world()

    def test_a_copy_of_the_world_pipeline_keeps_it_too(self):
        shutil.copytree(self.release / "pipelines", self.root / "copy")
        shutil.copy(self.release / "project/world.lock.json", self.root)
        self.burgh("run", "copy/world.json", "--set", "lock=world.lock.json", "--seed", 7)
        self.assert_is_released_world()

    def test_the_sample_keeps_it_too(self):
        shutil.copy(self.release / "project/world.lock.json", self.root)
        for seed in (7, 1):
            self.burgh("run", "world", "--set", "lock=world.lock.json", "--seed", seed)
            self.assert_is_released_world()

    def test_a_newcomer_changes_nobody(self):
        shutil.copytree(self.release / "project", self.root, dirs_exist_ok=True)
        self.write("npcs.csv", self.read("npcs.csv") + "newcomer,New Comer\n")
        self.write("ties.csv", self.read("ties.csv") + "newcomer,isaude-varr,friend\n")
        self.burgh("run", "pipeline.json")
        self.assert_holds_released_rows("npcs.csv", lambda row: row["id"])
        self.assertEqual(by("id", self.csv("out/npcs.csv"))["newcomer"]["city"], "Highmere")


class Interface11(Interface):
    version = "1.1"


class StoredFiles11(StoredFiles):
    version = "1.1"
