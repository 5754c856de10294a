"""Tables that are large enough to be written in many chunks, as Python reads them back."""

import csv
import json
import random

from harness import Workspace

ROWS = 9000
FORMATS = ("csv", "json", "jsonl")


def random_rows(seed):
    draw = random.Random(seed)
    few = ["a", "b,c", 'say "d"', "é" * 15, "e" * 31, "f" * 32, "g" * 33, "line\nbreak", ""]
    return [
        {
            "id": f"n{row}",
            "few": draw.choice(few),
            "some": f"kind {draw.randrange(300)}",
            "long": "x" * draw.randrange(200),
        }
        for row in range(ROWS)
    ]


class Tables(Workspace):
    def test_repeated_distinct_and_missing_cells_come_back_in_every_format(self):
        rows = random_rows(1)
        with (self.root / "in.csv").open("w", newline="", encoding="utf-8") as file:
            writer = csv.DictWriter(file, rows[0])
            writer.writeheader()
            writer.writerows(rows)
        stages = {"read": {"use": "load.table", "params": {"path": "in.csv"}}}
        for name in FORMATS:
            params = {"path": f"t.{name}"}
            stages[name] = {"use": "save.table", "inputs": {"data": "read"}, "params": params}
        self.write("p.json", {"burgh": 1, "stages": stages})
        self.burgh("run", "p.json")

        with (self.root / "out/t.csv").open(newline="", encoding="utf-8") as file:
            self.assertEqual(list(csv.DictReader(file)), rows)
        with_nulls = [{key: cell or None for key, cell in row.items()} for row in rows]
        self.assertEqual(self.json("out/t.json"), with_nulls)
        lines = self.read("out/t.jsonl").splitlines()
        self.assertEqual(list(map(json.loads, lines)), with_nulls)
