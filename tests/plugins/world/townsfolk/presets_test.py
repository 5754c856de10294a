"""How a pipeline chooses its defaults, as `world` does when it has no cast."""

from harness import Workspace

PIPELINE = {
    "burgh": 1,
    "vars": {"a": None, "b": None, "name": "plain", "both": "${a&b}"},
    "presets": [
        {"if": "a", "unless": "b|read.encoding", "vars": {"name": "first"}},
        {"if": "a|b", "vars": {"name": "second"}},
    ],
    "stages": {
        "read": {"use": "load.table", "params": {"path": "in.csv"}},
        "save": {
            "use": "save.table",
            "inputs": {"data": "read"},
            "params": {"path": "${both|name}.csv"},
        },
    },
}


class Presets(Workspace):
    def chosen(self, pipeline, *settings):
        self.write("in.csv", "id\n1\n")
        options = [word for setting in settings for word in ("--set", setting)]
        out = self.root / f"out{len(list(self.root.glob('out*')))}"
        self.burgh("run", pipeline, "--out", out, *options)
        (path,) = out.glob("*.csv")
        return path.stem

    def test_the_first_that_applies_wins_and_the_caller_wins_over_all(self):
        self.write("p.json", {**PIPELINE, "vars": {**PIPELINE["vars"], "both": None}})
        for settings, name in (
            ((), "plain"),
            (("a=1",), "first"),
            (("a=1", "b=null"), "first"),
            (("a=1", "b=1"), "second"),
            (("a=1", "read.encoding=latin1"), "second"),
            (("a=1", "name=mine"), "mine"),
        ):
            self.assertEqual(self.chosen("p.json", *settings), name, settings)

    def test_a_default_counts_as_set_unless_a_preset_gives_that_variable(self):
        presets = [{"if": "a", "unless": "name", "vars": {"name": "first"}}]
        variables = {**PIPELINE["vars"], "a": 1, "both": None}
        self.write("p.json", {**PIPELINE, "vars": variables, "presets": presets})
        self.assertEqual(self.chosen("p.json"), "first")

    def test_a_tilde_looks_into_the_file(self):
        presets = [{"if": "a~some words", "vars": {"name": "found"}}]
        variables = {**PIPELINE["vars"], "both": None}
        self.write("p.json", {**PIPELINE, "vars": variables, "presets": presets})
        self.write("with.txt", "It holds\nsome words.")
        self.write("without.txt", "some other words")
        self.write("empty.txt", "")
        self.assertEqual(self.chosen("p.json", "a=with.txt"), "found")
        for setting in ("a=empty.txt", "a=without.txt", "a=absent.txt", "a=.", "b=with.txt"):
            self.assertEqual(self.chosen("p.json", setting), "plain", setting)

    def test_they_apply_when_nested(self):
        self.write("p.json", {**PIPELINE, "vars": {**PIPELINE["vars"], "both": None}})
        stages = {"inner": {"use": "p.json", "params": {"a": "${x}"}}}
        self.write("outer.json", {"burgh": 1, "vars": {"x": None}, "stages": stages})
        self.assertEqual(self.chosen("outer.json"), "plain")
        self.assertEqual(self.chosen("outer.json", "x=1"), "first")
        self.assertEqual(self.chosen("outer.json", "x=1", "inner.b=1"), "second")

    def test_one_changes_the_sample_only_while_that_is_in_force(self):
        variables = {"a": None, "b": None, "name": "plain", "both": None, "file": None}
        stages = {
            **PIPELINE["stages"],
            "read": {"use": "load.table", "params": {"path": "${file}"}},
        }
        presets = [{"if": "a", "sample": {"name": "other"}}]
        sample = {"file": "in.csv", "name": "usual"}
        changes = {"vars": variables, "stages": stages, "presets": presets, "sample": sample}
        self.write("p.json", {**PIPELINE, **changes})
        self.assertEqual(self.chosen("p.json"), "usual")
        self.assertEqual(self.chosen("p.json", "a=1"), "other")
        self.assertEqual(self.chosen("p.json", "a=1", "file=in.csv"), "plain")

    def test_an_ampersand_gives_the_last_if_the_others_hold(self):
        self.write("p.json", PIPELINE)
        self.assertEqual(self.chosen("p.json", "a=1", "b=last"), "last")
        self.assertEqual(self.chosen("p.json", "a=false", "b=last"), "second")

    def test_faults_have_their_place(self):
        presets = [{"if": "nme", "vars": {"bath": 1}}, {"unless": "a"}]
        self.write("p.json", {**PIPELINE, "presets": presets})
        message = self.burgh("validate", "p.json", status=2).stderr
        for place in ("presets[0].if", "presets[0].vars.bath", "presets[1]"):
            self.assertIn(place, message)
