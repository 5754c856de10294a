"""Records what this build offers and writes, for the tests to hold later releases to.

Run it from the top of the source tree, after scripts/setup, just before a release.
"""

import json
import re
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Any

BURGH = "build/burgh"
UNPROMISED = {"help", "summary", "plugin", "file", "layout"}
WORLD_FILES = ("npcs.csv", "cities.csv", "roads.csv", "relations.csv", "world.json")


def burgh(*words: str | Path) -> str:
    return subprocess.run([BURGH, *words], check=True, capture_output=True, text=True).stdout


def promised(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: promised(item) for key, item in value.items() if key not in UNPROMISED}
    return [promised(item) for item in value] if isinstance(value, list) else value


def interface() -> str:
    """With a line for each command, stage and pipeline."""
    flags = {
        command: sorted(set(re.findall(r"--[a-z-]+", burgh(command, "--help"))))
        for command in re.findall(r"^  burgh (\w+)", burgh("--help"), re.MULTILINE)
    }
    catalog = promised(json.loads(burgh("list", "--json")))
    commands, stages, pipelines = (
        ",\n".join(lines)
        for lines in (
            (f'"{command}": {json.dumps(names)}' for command, names in flags.items()),
            map(json.dumps, catalog["stages"]),
            map(json.dumps, catalog["pipelines"]),
        )
    )
    return (
        f'{{"commands": {{\n{commands}\n}}, "stages": [\n{stages}\n],'
        f' "pipelines": [\n{pipelines}\n]}}\n'
    )


def freeze_project(release: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        project, out = Path(scratch, "project"), Path(scratch, "out")
        burgh("init", project)
        burgh("run", project / "pipeline.json", "--out", out, "--no-cache")
        shutil.copytree(project, release / "project", ignore=shutil.ignore_patterns(".*"))
        (release / "world").mkdir()
        for name in WORLD_FILES:
            shutil.copy(out / name, release / "world")


def main() -> None:
    version = re.findall(r"\d+\.\d+", burgh("--version"))[0]
    release = Path("tests/release", version)
    shutil.copytree("include/burgh", f"tests/abi/{version}/burgh")
    shutil.copytree("pipelines", release / "pipelines")
    (release / "interface.json").write_text(interface())
    freeze_project(release)


if __name__ == "__main__":
    main()
