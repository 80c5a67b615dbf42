"""The worked example of docs/adding-an-option.md, applied to a copy of the tree."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PARTS = ("cli", "functions", "layers", "statemachines", "tests", "web")
PACKAGES = ("cli", "layers/engine", "layers/service")


@pytest.mark.slow
def test_the_example_is_a_whole_option(tmp_path):
    guide = (ROOT / "docs/adding-an-option.md").read_text()
    patch = "".join(re.findall(r"^```diff\n(.*?)^```", guide, re.DOTALL | re.MULTILINE))
    touched = re.findall(r"^\+\+\+ b/(.*)", patch, re.MULTILINE)
    assert len([path for path in touched if not path.startswith("tests/")]) <= 3

    for part in PARTS:
        shutil.copytree(ROOT / part, tmp_path / part)
    for file in ("pyproject.toml", "template.yaml"):
        shutil.copy(ROOT / file, tmp_path)
    subprocess.run(["git", "apply"], input=patch, text=True, cwd=tmp_path, check=True)

    tests = [
        *(path for path in touched if path.startswith("tests/")),
        "tests/engine/test_engine_options.py::test_each_option_is_read_by_one_module",
        "tests/guide/check_citadels.py",
    ]
    copied_first = {"PYTHONPATH": os.pathsep.join(str(tmp_path / each) for each in PACKAGES)}
    run = subprocess.run(
        [sys.executable, "-m", "pytest", "-q", *tests],
        cwd=tmp_path,
        env=os.environ | copied_first,
        capture_output=True,
        text=True,
        check=False,
    )
    assert run.returncode == 0, run.stdout + run.stderr
