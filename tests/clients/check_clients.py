"""`make check-clients`: clients are generated with default settings, and each plays a game."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.support.server import Server
from tests.support.translated import ROOT

HERE = Path(__file__).parent
PYTHON_TOOLS = ROOT / ".tools/clients/bin"
NODE_TOOLS = ROOT / "node_modules/.bin"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server") / "data", "--dev") as running:
        yield running


def run(*command, folder):
    path = os.pathsep.join([str(PYTHON_TOOLS), str(NODE_TOOLS), os.environ["PATH"]])
    environment = os.environ | {"PATH": path, "PYTHONPATH": str(folder / "hegemon-client")}
    done = subprocess.run(command, cwd=folder, env=environment, text=True, capture_output=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def download(server, name, folder):
    document = server.request("GET", f"/{name}").json()
    (folder / "openapi.json").write_text(json.dumps(document))
    return document


def generate_python(server, name, folder):
    document = download(server, name, folder)
    generate = ["openapi-python-client", "generate", "--path", "openapi.json"]
    run(*generate, "--fail-on-warning", folder=folder)
    generated = {path.stem for path in folder.glob("hegemon-client/*/api/*/[a-z]*.py")}
    operations = [each for path in document["paths"].values() for each in path.values()]
    assert generated == {operation["operationId"] for operation in operations}


def test_a_python_client_plays_a_game(server, tmp_path):
    generate_python(server, "openapi.json", tmp_path)
    assert " won " in run("python", HERE / "play.py", f"{server.url}/v1", folder=tmp_path)


def test_a_lenient_python_client_reads_what_a_later_release_may_add(server, tmp_path):
    generate_python(server, "openapi-lenient.json", tmp_path)
    ada = server.sign_up("ada")
    game = ada.create_game(2, same_ip=True)
    played = server.sign_up("bo").post(f"/games/{game}/join", {}).json()
    played["weather"] = "rain"
    played["game"]["status"] = played["game"]["options"]["turns"] = "new"
    played["game"]["you"]["actions"].append("parley")
    played["events"].append({"type": "parleyed", "version": 2, "at": played["game"]["now"]})
    (tmp_path / "played.json").write_text(json.dumps(played))
    read = """
import json
from hegemon_client.models import Played
played = Played.from_dict(json.load(open("played.json")))
print(played.game.status, played.game.you.actions[-1], played.events[-1]["type"])
print(type(played.events[0]).__name__)
"""
    *new, known = run("python", "-c", read, folder=tmp_path).split()
    assert new == ["new", "parley", "parleyed"]
    assert known == "JoinedEvent"


def test_a_typescript_client_type_checks_and_plays_a_game(server, tmp_path):
    download(server, "openapi.json", tmp_path)
    (tmp_path / "node_modules").symlink_to(NODE_TOOLS.parent)
    shutil.copy(HERE / "play.mts", tmp_path)
    run("openapi-typescript", "openapi.json", "-o", "api.d.mts", folder=tmp_path)
    run("tsc", "--strict", "--module", "nodenext", "play.mts", folder=tmp_path)
    assert " won " in run("node", "play.mjs", f"{server.url}/v1", folder=tmp_path)
