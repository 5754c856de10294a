"""Slips and edits that must not cost a designer their world."""

import json
import shutil

from harness import SOURCE
from project import LOCK, Project


class AnotherCast(Project):
    def test_a_lock_that_shares_only_townsfolk_is_refused(self):
        shutil.copytree(SOURCE / "tests/release/1.0/pipelines", self.root / "released")
        self.write("mine.csv", "source,target\nx,y\ny,townsfolk-0001\n")
        lock = self.read(LOCK)
        for pipeline in ("world", "released/world.json"):
            settings = ("--set", f"lock={LOCK}", "--set", "ties=mine.csv")
            message = self.burgh("run", pipeline, *settings, "--out", "other", status=1).stderr
            self.assertIn(f"{LOCK} shares nobody with this cast", message)
            self.assertIn("delete the lock", message)
            self.assertEqual(self.read(LOCK), lock)
            self.assertFalse((self.root / "other/npcs.csv").exists())

    def test_removing_most_people_is_said(self):
        self.assertNotIn("MOST", self.attempt())
        self.write("mine.csv", "source,target\nx,y\ny,isaude-varr\n")
        done = self.burgh("run", "world", "--set", f"lock={LOCK}", "--set", "ties=mine.csv")
        self.assertIn("MOST OF THE WORLD IS REMOVED: 119 of its 120 written NPCs", done.stderr)
        self.assertIn("x is new in ", done.stdout)
        self.assertIn("abbess-oriel is gone from ", done.stdout)


class UneditedProject(Project):
    def test_another_seed_gives_the_same_bytes(self):
        def files():
            return {path.name: path.read_bytes() for path in (self.root / "out").glob("[!.]*")}

        self.make(seed=2)
        before = files()
        self.make(seed=3)
        self.assertIn("map.svg", before)
        self.assertEqual([name for name, text in files().items() if text != before[name]], [])


class EditedLock(Project):
    def test_any_entry_can_be_deleted(self):
        lines = self.read(LOCK).splitlines(keepends=True)
        entries = [n for n, line in enumerate(lines) if line.startswith("    ")]
        ends = [n for n in entries if n - 1 not in entries or n + 1 not in entries]
        self.assertEqual(len(ends), 8)  # of the cities, people, pinned and townsfolk
        for number in ends:
            with self.subTest(lines[number]):
                self.write(LOCK, "".join(lines[:number] + lines[number + 1 :]))
                key = lines[number].split('"')[1]
                changed = self.changed(self.first, self.make())
                others = [p for p in changed if key not in (p, self.first[p]["city"])]
                # A mayor who goes is replaced.
                self.assertLessEqual(len(others), self.first.get(key, {}).get("office") != "")
                self.assertEqual(len(self.json(LOCK)["cities"]), 6)

    def test_any_layout_of_the_json_is_the_same_lock(self):
        odd = 'é "\\ \U0001f600 | % ='
        self.add_row("npcs.csv", '"' + odd.replace('"', '""') + '"')
        self.make()
        lock = self.read(LOCK)
        members = json.loads(lock)
        self.assertIn(odd, members["people"])
        for text in (
            json.dumps(dict(reversed(members.items())), separators=(",", ":")).encode(),
            json.dumps(members, indent="\t", sort_keys=True).encode(),
            lock.replace("\n", "\r\n").encode("utf-8-sig"),
            lock.encode("utf-16"),
        ):
            (self.root / LOCK).write_bytes(text)
            self.make(seed=5)
            self.assertEqual(self.read(LOCK), lock)

    def test_a_lock_that_is_cut_short_is_refused(self):
        lock = self.read(LOCK)
        for size in (0, 30, lock.index('"pinned"'), len(lock) // 2, len(lock) - 2):
            self.write(LOCK, lock[:size])
            self.assertRegex(self.refusal(), rf"{LOCK}:\d+: ")


class Renaming(Project):
    def test_renamed_people_keep_everything(self):
        mayor = next(p for p, row in self.first.items() if row["office"] == "mayor")
        renames = {"hew-bramble": "hew", "anders-crag": "zed", mayor: "the-mayor"}
        if mayor.startswith("townsfolk"):
            self.add_row("npcs.csv", mayor)
            self.first = self.make()
        for old, new in renames.items():
            self.replace(old, new)
        setting = "rename=" + ", ".join(f"{old}={new}" for old, new in renames.items())
        expected = {
            renames.get(p, p): {**row, "id": renames.get(p, p)} for p, row in self.first.items()
        }
        self.assertEqual(self.make(setting, seed=3), expected)
        self.assertIn("0 added, 0 moved, 0 rerolled\n  hew-bramble is now hew\n", self.last.stdout)
        self.assertEqual(self.make(setting), expected)
        self.assertEqual(self.make(), expected)

    def test_two_ids_can_swap(self):
        for old, new in (
            ("hew-bramble", "@"),
            ("anders-crag", "hew-bramble"),
            ("@", "anders-crag"),
        ):
            self.replace(old, new)
        world = self.make("rename=hew-bramble=anders-crag,anders-crag=hew-bramble")
        self.assertEqual({**world["anders-crag"], "id": "hew-bramble"}, self.first["hew-bramble"])

    def test_a_wrong_rename_loses_nobody(self):
        self.replace("hew-bramble", "hew-briar")
        for pairs, message in {
            "hew-brambel=hew-briar": 'did you mean "hew-bramble"',
            "hew-bramble=hew-brair": 'did you mean "hew-briar"',
            "hew-bramble=anders-crag": 'two people would have the id "anders-crag"',
            "hew-bramble=a,hew-bramble=b": "renamed twice",
            "hew-bramble": "old-id=new-id",
        }.items():
            self.assertIn(message, self.refusal(f"rename={pairs}"))

    def test_likely_renames_are_suggested(self):
        self.replace("hew-bramble", "npc_7")
        self.assertIn("--set 'rename=hew-bramble=npc_7'", self.attempt())
        self.replace("anders-crag", "npc_8")
        self.replace("avice-tarn", "npc_9")
        self.add_row("npcs.csv", "aaron", "Aaron")
        self.assertIn("--set 'rename=anders-crag=npc_8,avice-tarn=npc_9'", self.attempt())
        self.add_row("npcs.csv", "abel", "Abel")
        self.assertNotIn("rename", self.attempt())


class Rows(Project):
    def test_a_blank_row_keeps_one_of_the_townsfolk(self):
        self.add_row("npcs.csv", "townsfolk-0001")
        self.first["townsfolk-0001"]["npc_type"] = "resident"
        for seed in (2, 3):
            self.assertEqual(self.make(seed=seed), self.first)

    def test_the_output_can_be_fed_back_again_and_again(self):
        output = self.read("out/npcs.csv")
        for seed in (2, 3, 4):
            self.write("npcs.csv", self.read("out/npcs.csv"))
            self.make(seed=seed)
            self.assertEqual(self.read("out/npcs.csv"), output)

    def test_a_column_of_the_designers_never_clashes_with_a_renamed_one(self):
        self.replace("role,faction,home", "city,faction,stated_city", "npcs.csv")
        row = self.make()["isaude-varr"]
        self.assertEqual((row["stated_stated_city"], row["stated_city"]), ("regent", "Highmere"))

    def test_a_list_in_a_cell_fills_a_quota(self):
        self.replace("Isaude Varr,regent", 'Isaude Varr,"regent, Judge"', "npcs.csv")
        self.edit_design(quotas=[{"column": "role", "value": "judge", "city": "Highmere"}])
        judges = [p for p, row in self.make().items() if "judge" in row["role"].lower()]
        self.assertEqual(judges, ["isaude-varr"])

    def test_a_list_in_a_cell_gives_a_supplied_value(self):
        rules = "burgh 1\nsupplied attribute team: Blue\nattribute hat: blue, grey\n"
        self.write("hats.rules", rules + "team = Blue -> hat = blue\nelse -> hat = grey\n")
        self.write("few.csv", 'id,team\na,"Guild, Blue"\nb,Blue\nc,Guild; Bluest\n')
        self.burgh("run", "world", "--set", "npcs=few.csv", "--set", "rules=hats.rules")
        self.assertEqual([r["hat"] for r in self.csv("out/npcs.csv")], ["blue", "blue", "grey"])


class Markers(Project):
    def test_every_reader_names_a_conflict(self):
        conflict = "<<<<<<< HEAD\n{0}||||||| base\n=======\n{0}>>>>>>> other\n"
        for name in ("npcs.csv", "ties.csv", "quests.csv", "design.json", "monomyth.rules"):
            text = self.read(name)
            lines = text.splitlines(keepends=True)
            for at in (0, 2):
                with self.subTest(f"{name}:{at}"):
                    parts = [*lines[:at], conflict.format(lines[at]), *lines[at + 1 :]]
                    self.write(name, "".join(parts))
                    self.assertIn(f"{name}:{at + 1}: this is a Git merge conflict", self.refusal())
            self.write(name, text)
