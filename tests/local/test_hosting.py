"""docs/hosting.md: its units are read from the page, and their commands are run."""

import gzip
import json
import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from hegemon_cli.main import main
from tests.service.moves import events
from tests.support.mail_server import Smtpd
from tests.support.players import Player, expect, new_ip
from tests.support.playing import play_turn
from tests.support.server import Server, wait_for
from tests.support.translated import ROOT

RELEASE = ROOT / "tests/compatibility/releases/1.0.0"


@pytest.fixture
def units(tmp_path):
    """The page's units by name, with this environment and a scratch folder in their paths."""
    page = (ROOT / "docs/hosting.md").read_text()
    page = page.replace("/opt/hegemon/current/bin", str(Path(sys.executable).parent))
    page = page.replace("/var/lib", str(tmp_path))
    return dict(re.findall(r"```ini\n# /etc/systemd/system/(\S+)\n(.*?)```", page, re.DOTALL))


def commands(unit):
    lines = re.findall(r"^ExecStart=(.*)", unit.replace("\\\n", " "), re.MULTILINE)
    return [shlex.split(line.replace("%%", "%").replace("$$", "$")) for line in lines]


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="needs systemd-analyze")
def test_systemd_accepts_the_units(units, tmp_path):
    assert len(units) == 3
    for name, text in units.items():
        (tmp_path / name).write_text(text)
    command = ["systemd-analyze", "verify", *(tmp_path / name for name in units)]
    checked = subprocess.run(command, capture_output=True, text=True)
    complaints = [line for line in checked.stderr.splitlines() if "hegemon" in line]
    assert (checked.returncode, complaints) == (0, [])


@pytest.mark.slow
def test_the_data_of_the_first_release_is_backed_up_upgraded_and_restored(units, tmp_path, capsys):
    seen = json.loads(gzip.decompress((RELEASE / "seen.json.gz").read_bytes()))
    data = shutil.copytree(RELEASE / "data", tmp_path / "hegemon")
    (backups := tmp_path / "hegemon-backups").mkdir()
    for days in (29, 32):
        (earlier := backups / f"{days}-days-old.sqlite3").touch()
        os.utime(earlier, (time.time() - days * 86400,) * 2)
    for command in commands(units["hegemon-backup.service"]):
        subprocess.run(command, check=True)
    [backup] = backups.glob("????????T??????.sqlite3")
    assert {path.name for path in backups.iterdir()} == {backup.name, "29-days-old.sqlite3"}

    smtpd = Smtpd("starttls", ("club@war.example", "sesame"))
    [[_, *words]] = commands(units["hegemon.service"].replace("mail.example", smtpd.place))
    assert words[:5] == ["serve", "--data", str(data), "--port", "8000"]
    server = Server(data, *words[5:], environment={"HEGEMON_SMTP_PASSWORD": "sesame"})
    with smtpd.start(), server:
        ada = Player("ada", seen["password"], new_ip(), server.request)
        ada.sign_in()
        # Only what has ended is the same on whatever day this runs.
        won = f"/games/{seen['games']['won']}"
        then = next(answer for _, path, answer in seen["answers"] if path == won)
        now = expect(ada.get(won))
        assert (now["winners"], now["version"]) == (then["winners"], then["version"])

        assert main(["admin", "--data", str(data), "invitations"]) == 0
        [code] = json.loads(capsys.readouterr().out)["codes"]
        newcomer = server.sign_up("newcomer", email="newcomer@example.org", invitation=code)
        assert wait_for(lambda: smtpd.recipients, 90) == ["newcomer@example.org"]
        game = newcomer.create_game()
        newcomer.do(game, "add-bot", level="easy")
        wait_for(lambda: events(newcomer, game, "turn_ended"), 90)
        play_turn(newcomer, game)
        assert server.stop(signal.SIGTERM) == 0
        assert "ERROR" not in server.console

        assert main(["admin", "--data", str(data), "restore", str(backup)]) == 0
        server.start()
        assert expect(ada.get(won))["winners"] == then["winners"]
        expect(ada.get("/players/newcomer"), 404)
