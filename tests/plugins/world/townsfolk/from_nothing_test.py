"""Worlds of generated people: with no cast, around a cast, and from run to run under a lock."""

import collections
import math
import random

from harness import SOURCE, Workspace

SAMPLE = SOURCE / "tests/release/1.0/pipelines/sample"
CAST = {"ties": SAMPLE / "ties.csv", "npcs": SAMPLE / "npcs.csv"}
LOCK = "world.lock.json"
TOWNS = [{"name": "Ash", "population": 60}, {"name": "Birch", "population": 25}]


class World(Workspace):
    def attempt(self, status=0, seed=1, pipeline="world", **settings):
        if isinstance(settings.get("design"), dict):
            self.write("design.json", {"burgh_design": 1, **settings["design"]})
            settings["design"] = "design.json"
        options = [word for pair in settings.items() for word in ("--set", "{}={}".format(*pair))]
        self.notes = self.burgh("run", pipeline, "--seed", seed, *options, status=status).stderr
        return self.notes

    def make(self, **settings):
        """Runs, and returns each person's city and name by id."""
        self.attempt(**settings)
        return {row["id"]: (row["city"], row["name"]) for row in self.csv("out/npcs.csv")}

    def sizes(self):
        counted = collections.Counter(row["city"] for row in self.csv("out/npcs.csv"))
        listed = {row["id"]: int(row["population"]) for row in self.csv("out/cities.csv")}
        self.assertEqual(listed, {city: counted[city] for city in listed})
        return listed

    def write_friends(self, count):
        self.write("ties.csv", "source,target\n" + "".join(f"p0,p{n}\n" for n in range(1, count)))

    def assert_within(self, fewer, more):
        self.assertEqual(fewer, {person: more.get(person) for person in fewer})


class FromNothing(World):
    def test_two_numbers_make_a_whole_world(self):
        people = self.make(k=8, people=400)
        self.assertEqual(self.notes, "")
        self.assertEqual(len({name for _, name in people.values()}), 400)
        sizes = sorted(self.sizes().values())
        self.assertEqual((len(sizes), sum(sizes)), (8, 400))
        self.assertTrue(3 < sizes[-1] / sizes[0] < 10, sizes)
        self.assertEqual(len(self.csv("out/distances.csv")), 8 * 7)
        self.assertTrue(all(r["household"] and r["biography"] for r in self.csv("out/npcs.csv")))
        self.assertIn("spouse", {row["kind"] for row in self.csv("out/relations.csv")})
        self.assertEqual(len(self.json("out/world.json")["npcs"]), 400)
        self.assertEqual(self.read("out/world.graphml").count("<node "), 400)

    def test_made_up_names_start_differently(self):
        self.make(k=20, people=100)
        self.assertEqual(len({name[:3] for name in self.sizes()}), 20)

    def test_roads_are_direct_and_the_largest_city_is_a_crossroads(self):
        for seed in (1, 2):
            self.make(k=10, people=300, seed=seed)
            at = {
                row["id"]: (float(row["x"]), float(row["y"])) for row in self.csv("out/cities.csv")
            }
            for row in self.csv("out/distances.csv"):
                self.assertLess(
                    float(row["distance"]), 2.2 * math.dist(at[row["from"]], at[row["to"]])
                )
            largest = max(at, key=self.sizes().get)
            self.assertGreater(sum(largest in row.values() for row in self.csv("out/roads.csv")), 3)
            self.assertNotIn("dasharray", self.read("out/map.svg"))

    def test_listed_cities_get_their_populations_and_families(self):
        self.make(design={"cities": [*TOWNS, "Cedar"], "population": 7})
        self.assertEqual(self.sizes(), {"Ash": 60, "Birch": 25, "Cedar": 7})
        self.assertIn("parent", {row["kind"] for row in self.csv("out/relations.csv")})

    def test_a_city_with_no_population_gets_a_note(self):
        design = {"cities": [*TOWNS, "Cedar"], "quotas": None}
        self.assertIn("nobody lives in Cedar", self.attempt(design=design))

    def test_the_first_listed_city_is_the_largest(self):
        self.make(people=200, design={"cities": ["Yew", "Ash", "Oak"]})
        sizes = self.sizes()
        self.assertEqual(sorted(sizes, key=sizes.get), ["Oak", "Ash", "Yew"])

    def test_own_populations_hold_if_other_cities_can_take_the_rest(self):
        self.make(people=100, design={"cities": [*TOWNS, "Cedar"]})
        self.assertEqual(self.sizes(), {"Ash": 60, "Birch": 25, "Cedar": 15})
        self.make(people=170, design={"cities": TOWNS})
        self.assertEqual(self.sizes(), {"Ash": 120, "Birch": 50})
        self.assertIn("in proportion", self.notes)

    def test_sizes_bound_the_cities_and_their_number(self):
        self.make(people=300, design={"size": {"min": 20, "max": 35}})
        sizes = self.sizes().values()
        self.assertEqual((len(sizes), sum(sizes), max(sizes)), (9, 300, 35))
        self.assertGreaterEqual(min(sizes), 20)

    def test_what_cannot_be_is_refused(self):
        self.assertIn("8 cities need at least 8", self.attempt(1, k=8, people=5))
        self.assertIn("room for 20", self.attempt(1, k=2, people=50, design={"size": {"max": 10}}))
        self.assertIn("--set people=400", self.attempt(1, design={"cities": ["Ash"]}))
        for wrong in (0, "many", 2.5, 3_000_000):
            self.assertIn("--set people", self.attempt(2, people=wrong))

    def test_the_smallest_worlds(self):
        for k, people in ((1, 1), (3, 3)):
            self.make(k=k, people=people)
            self.assertEqual(list(self.sizes().values()), [1] * k)


class Defaults(World):
    def test_the_sample_takes_any_number_of_cities_that_holds_its_pins(self):
        for k in (2, 3, 9):
            self.attempt(k=k)
            self.assertEqual(len(self.sizes()), k)

    def test_a_job_of_the_rules_that_nobody_drew_is_no_typo(self):
        self.assertEqual(self.attempt(people=100), "")
        self.assertNotIn("carpenter", {row["trade"] for row in self.csv("out/npcs.csv")})

    def test_a_value_that_a_city_forbids_names_the_city(self):
        rules = "supplied attribute land: hills\nattribute job: miner, cook\n"
        self.write("r.rules", f"burgh 1\n{rules}land = hills -> job = miner\nelse -> job = cook\n")
        self.write("npcs.csv", "id,home,job\nann,Crag,cook\n")
        design = {"cities": [{"name": "Crag", "facts": {"land": "hills"}}]}
        message = self.attempt(status=1, rules="r.rules", npcs="npcs.csv", design=design)
        self.assertIn("land=hills and job=cook are impossible together; they live in Crag", message)

    def test_k_alone_keeps_the_sample_and_its_village(self):
        self.assertIn("isaude-varr", self.make(k=7))
        self.assertTrue(all(row["biography"] for row in self.csv("out/npcs.csv")))

    def test_rules_alone_meet_the_released_sheet_and_design(self):
        self.make(design=SAMPLE / "design.json", k=6, **CAST)
        released = self.read("out/npcs.csv")
        for setting in ("rules", "rules.path"):
            self.make(**{setting: SAMPLE / "monomyth.rules"})
            self.assertEqual(self.read("out/npcs.csv"), released)

    def test_own_rules_get_families_and_none_of_the_village(self):
        self.write("my.rules", "attribute hat: red, blue\nhat = [0.5] red [0.5] blue\n")
        for setting in ("rules", "rules.path"):
            self.make(people=30, **{setting: "my.rules"})
            row = self.csv("out/npcs.csv")[0]
            self.assertTrue(row["hat"] and row["household"] and "gender" not in row)

    def test_a_null_key_turns_off_the_bases(self):
        self.make(people=30, design={"households": None, "workplaces": None})
        self.assertNotIn("household", self.csv("out/npcs.csv")[0])

    def test_a_fault_names_the_design_that_has_it(self):
        self.write("base.json", {"burgh_design": 1, "pins": {"nobody": "Ash"}})
        message = self.attempt(1, people=9, base_design="base.json", design={"roaming": ["ghost"]})
        self.assertIn("design.json: roaming[0]", message)
        message = self.attempt(1, people=9, base_design="base.json", design={})
        self.assertIn("base.json: pins.nobody", message)


class AroundACast(World):
    def test_the_cast_settles_as_it_would_alone_and_gets_no_families(self):
        alone = self.make(k=6, **CAST)
        columns = list(self.csv("out/npcs.csv")[0])
        filled = self.make(k=6, people=500, **CAST)
        self.assertEqual(len(filled), 500)
        self.assert_within(alone, filled)
        self.assertEqual(list(self.csv("out/npcs.csv")[0]), columns)

    def test_those_who_roam_are_counted(self):
        people = self.make(people=300, design=SAMPLE / "design.json", **CAST)
        self.assertEqual((len(people), self.sizes()["Highmere"]), (300, 45))

    def test_a_larger_cast_is_kept_whole(self):
        self.assertEqual(len(self.make(people=50, **CAST)), 120)
        self.assertIn("adds no townsfolk", self.notes)

    def test_a_few_friends_stay_together_among_many_cities(self):
        self.write_friends(4)
        people = self.make(ties="ties.csv", k=8, people=200)
        self.assertEqual(len({people[f"p{n}"][0] for n in range(4)}), 1)
        self.assertEqual((len(self.sizes()), len(people)), (8, 200))


class UnderALock(World):
    def make(self, **settings):
        return super().make(lock=LOCK, **settings)

    def test_no_edit_changes_nothing_whatever_the_seed(self):
        self.make(people=150)
        before = self.read(LOCK), self.read("out/npcs.csv")
        self.make(people=150, seed=2)
        self.assertEqual((self.read(LOCK), self.read("out/npcs.csv")), before)

    def test_people_only_come_when_it_rises_and_only_go_when_it_falls(self):
        rng = random.Random(1)
        for cast, least in (({}, 6), (CAST, 130)):
            (self.root / LOCK).unlink(missing_ok=True)
            before = self.make(k=6, people=200, **cast)
            for seed in range(4):
                total = rng.randint(least, 300)
                after = self.make(people=total, seed=seed, **cast)
                self.assertEqual((len(after), len(self.sizes())), (total, 6))
                self.assert_within(*sorted((before, after), key=len))
                before = after

    def test_nobody_goes_as_people_rises_past_the_stated_populations(self):
        design = {"cities": [*TOWNS, "Cedar"]}
        self.assert_within(self.make(people=80, design=design), self.make(people=90, design=design))

    def test_lowering_undoes_raising(self):
        before = self.make(k=5, people=120)
        self.make(people=260)
        self.assertEqual(self.make(people=120), before)

    def test_a_new_city_takes_its_share_or_else_the_newcomers(self):
        first = self.make(k=4, people=200)
        old = self.sizes()
        second = self.make(k=5, people=200)
        (new,) = self.sizes().keys() - old.keys()
        self.assertTrue(10 < self.sizes()[new] < min(old.values()))
        self.assert_within({p: at for p, at in second.items() if at[0] != new}, first)
        self.assert_within(second, self.make(k=6, people=215))
        self.assertEqual(min(self.sizes().values()), 15)

    def test_the_smallest_city_goes_and_the_others_grow(self):
        before = self.make(k=5, people=200)
        smallest = min(self.sizes(), key=self.sizes().get)
        after = self.make(k=4, people=200)
        self.assertEqual((len(after), smallest in self.sizes()), (200, False))
        self.assert_within({p: at for p, at in before.items() if at[0] != smallest}, after)

    def test_a_listed_city_can_be_renamed_or_removed(self):
        self.make(people=90, design={"cities": ["Ash", "Oak", "Yew"]})
        sizes = self.sizes()
        self.make(people=90, design={"cities": ["Elm", "Oak", "Yew"]})
        self.assertEqual(self.sizes(), {"Elm": sizes.pop("Ash"), **sizes})
        self.make(people=90, design={"cities": ["Oak", "Yew"]})
        self.assertEqual(set(self.sizes()), {"Oak", "Yew"})

    def test_a_cast_that_is_written_later_displaces_nobody(self):
        self.write("plain.rules", "attribute hat: red, blue\nhat = [0.5] red [0.5] blue\n")
        base = SOURCE / "pipelines/sample/names.design.json"
        for settings in ({"people": 85, "k": 3}, {"design": {"cities": TOWNS}}):
            (self.root / LOCK).unlink(missing_ok=True)
            settings |= {"rules": "plain.rules", "base_design": base}
            before = self.make(**settings)
            for count in (2, 14, 14):
                self.write_friends(count)
                after = self.make(ties="ties.csv", **settings)
                self.assert_within(before, after)
                self.assertEqual(len(after), 85 + count)
                self.assertEqual(len({after[f"p{n}"][0] for n in range(count)}), 1)
                before = after

    def test_a_released_world_grows_around_its_townsfolk(self):
        project = SOURCE / "tests/release/1.0/project"
        self.write(LOCK, (project / LOCK).read_text())
        files = {name: project / f"{name}.csv" for name in ("ties", "npcs")}
        before = self.make(design=project / "design.json", **files)
        after = self.make(design=project / "design.json", people=290, **files)
        self.assertEqual(len(after), 290)
        self.assert_within(before, after)


class BlankProject(World):
    def test_it_is_the_world_from_nothing_with_files_to_edit(self):
        self.burgh("init", ".", "--blank")
        self.assertEqual(list(self.root.glob("*.csv")), [])
        before = self.make(pipeline="pipeline.json")
        self.assertEqual((len(before), len(self.sizes())), (400, 8))
        columns = list(self.csv("out/npcs.csv")[0])
        self.assert_within(before, self.make(pipeline="pipeline.json", people=450))
        self.make(people=400)
        self.assertEqual(list(self.csv("out/npcs.csv")[0]), columns)

    def test_its_readme_names_its_files(self):
        self.burgh("init", "game", "--blank")
        for path in (self.root / "game").iterdir():
            if path.name != "README.md":
                self.assertIn(f"`{path.name}`", self.read("game/README.md"))

    def test_it_has_no_workbook(self):
        self.burgh("init", "game", "--blank", "--workbook", status=2)
        self.assertFalse((self.root / "game").exists())
