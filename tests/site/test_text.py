"""Names, posts and mail addresses, as people write them."""

import subprocess
import sys
from pathlib import Path
from urllib.parse import quote

import pytest

from hegemon_service.accounts import names, registration
from hegemon_service.stores import names as stored_names
from hegemon_service.stores.spelling import spelling
from tests.service.moves import every_item, refused, sign_up
from tests.site.visits import me, new_mail, operator, say, try_name
from tests.support.players import PASSWORD, expect

SAMPLE_MAP = (Path(__file__).parents[1] / "maps" / "samples" / "conquest.map").read_bytes()
BLANKS = ["\u200b", "\xad", "\u3164", "\u2800 \u115f\n", "\ufe0f\u200d", "\U000e0041\ufeff\0"]


@pytest.mark.stack(rate_limits=False)
def test_names_that_look_alike_are_one_name(stack):
    twins = [
        ("Jos\xe9", "Jose\u0301"),
        ("stra\xdfe", "STRASSE"),
        ("ada", "\uff41\uff44\uff41"),
        ("bold", "\U0001d41b\U0001d428\U0001d425\U0001d41d"),
        ("cop", "\u0441\u043e\u0440"),
        ("\u039d\u039f\u03a4", "not"),
        ("Bill", "BiII"),
        ("\u0451\u0445", "\xebx"),
        ("\u0412\u0435\u0440\u0430", "\u0432\u0435\u0440\u0430"),
        ("\u529b\u4e00", "\u30ab\u30fc"),
        ("ipek", "\u0130pek"),
        ("\u0130D\u0130L", "idil"),
        ("\u0131\u015f\u0131k", "I\u015eIK"),
        ("bob", "b0b"),
        ("modem", "rnodern"),
        ("kate", "\u1d0b\u1d00\u1d1b\u1d07"),
        ("matt", "\u13b7\u13aa\u13a2\u13a2"),
        ("dan", "d\u0251n"),
        ("محمد", "مح\u0640مد"),
        ("علي\u0662", "عل\u06cc\u06f2"),
    ]
    for first, second in twins:
        expect(try_name(stack, first), 201)
        refused(try_name(stack, second), 409, "name_taken")


def test_a_name_that_could_mislead_is_refused_by_its_cause(stack):
    causes = {
        "": "at least 1",
        "a" * 21: "1 to 20",
        "\u0430da": "one script",
        "a\u200bda": "U+200B",
        "ada\ufe0f": "U+FE0F",
        "\u3164": "U+1160",
        "\u202eada": "U+202E",
        "ada\n": "U+000A",
        "Bot Alpha": "no space (U+0020)",
        "O'Brien": "no apostrophe",
        "<b>": "U+003C",
        "a\U0001e922": "one script",
        "a\u034fda": "U+034F",
        "ada\U0001f3b2": "U+1F3B2",
        "..": "starts with",
        "\u0915\u0941\u0941": "twice",
    }
    for name, cause in causes.items():
        assert cause in refused(try_name(stack, name), 422, "invalid_request"), name


@pytest.mark.stack(rate_limits=False)
def test_a_name_in_any_script_signs_in_and_has_a_profile(stack):
    written = (
        "Łukasz_2 Владимир 山田たろう अर्जुन محمد 김水 ދިވެހި ⵜⴰⵎⴰⵣⵉⵖⵜ ᏣᎳᎩ ߒߞߏ ᐃᓄᒃ ᠮᠣᠩᠭᠣᠯ 𞤀𞤣𞤤𞤢𞤥 "
        "Ɛsi Ọ̀ṣun Ka\u02bbiulani สมชาย ნინო राम२ Jose Jos\xe9 Ian Ion"
    )
    for name in (*written.split(), "서" * 20):
        player = stack.sign_up(name)
        assert expect(player.get(f"/players/{quote(name.upper())}"))["name"] == name


def test_a_turkish_name_is_found_in_turkish_letter_case(stack):
    ipek, _ = stack.sign_up("\u0130pek"), stack.sign_up("\u0131\u015f\u0131k")
    assert expect(ipek.get("/players/ipek"))["name"] == "\u0130pek"
    expect(ipek.put("/me/blocks/I\u015eIK"), 204)
    expect(ipek.delete("/me/blocks/I\u015eIK"), 204)
    assert every_item(ipek, "/me/blocks") == []


def test_names_from_the_first_release_keep_signing_in_and_stay_taken(stack, monkeypatch):
    with monkeypatch.context() as first_release:
        first_release.setattr(registration, "passes_for_staff", lambda name: False)
        first_release.setattr(registration, "looks", lambda name: set())
        first_release.setattr(stored_names, "plain_spelling", spelling)
        first_release.setattr(stored_names, "_MOST_DOTTINGS", 0)
        old = ("admin", "ipek", "\u0130pek", "\u0130dil", "Bill")
        players = [stack.sign_up(name) for name in old]
    for player in players:
        player.sign_in()
        assert me(player)["name"] == player.name
    for name in ("idil", "bi11"):
        refused(try_name(stack, name), 409, "name_taken")


def test_stored_looks_do_not_change_with_the_library():
    vera = "\u0412\u0435\u0440\u0430"
    found = [sorted(names.looks(name)) for name in ("Bill0", vera, "S\xf8ren", "山田", "Ian")]
    assert found == [["billo"], ["bepa"], ["soren"], ["山田"], ["ian", "lan"]]


def test_names_that_pass_for_the_site_or_its_staff_are_reserved(stack):
    reserved = (
        "admin Hegemon system ADMIN adm1n admin1 admin_2 a.d.m.i.n \xe1dmin Adrnin Admin_Bo "
        "the_operator HegemonTeam site-staff Mods r00t \u1d00\u1d05\u1d0d\u026a\u0274 "
        "\u0405\u0423\u0405\u0422\u0415\u041c"
    )
    assert [name for name in reserved.split() if not names.passes_for_staff(name)] == []
    free = "badminton Hegemony modest smooth_operator Stafford team 2024 beetroot Mod_Squad"
    assert [name for name in free.split() if names.passes_for_staff(name)] == []
    assert "reserved" in refused(try_name(stack, "Hegemon"), 409, "name_taken")


def test_text_that_shows_nothing_is_refused_as_empty(stack):
    [ada] = sign_up(stack, 1)
    requests = [
        ("/chat", "text", {}),
        (f"/games/{ada.create_game()}/chatter", "text", {}),
        ("/messages", "text", {"to": ["ada"]}),
        ("/reports", "reason", {"player": "ada"}),
    ]
    for blank in BLANKS:
        for path, field, rest in requests:
            assert "empty" in refused(ada.post(path, {field: blank} | rest), 422, "invalid_request")
    for text in ("\u200b.", "\u2764\ufe0f", "\U0001faea", "\u2801"):
        assert say(ada, "/chat", text)["text"] == text


def test_text_that_may_be_empty_is_empty_if_it_shows_nothing(stack):
    olga = operator(stack)
    for blank in BLANKS:
        edited = expect(olga.patch("/me", {"about": blank, "location": blank}))
        assert (edited["about"], edited["location"]) == ("", "")
        assert expect(olga.put("/admin/motd", {"text": blank})) == {"text": ""}
        uploaded = olga.post("/maps", content=SAMPLE_MAP, params={"name": blank})
        assert (
            expect(uploaded, 201)["name"]
            == expect(olga.post("/maps", content=SAMPLE_MAP), 201)["name"]
        )


@pytest.mark.parametrize(
    ("typed", "sent_to", "shown"),
    [
        ("pat@bücher.example", "pat@xn--bcher-kva.example", "pat@bücher.example"),
        ("Pat@BU\u0308CHER.example", "Pat@xn--bcher-kva.example", "Pat@bücher.example"),
        ("pat@straße.example", "pat@xn--strae-oqa.example", "pat@straße.example"),
        ("pat@例え\u3002テスト", "pat@xn--r8jz45g.xn--zckzah", "pat@例え.テスト"),
        ("pat@xn--a.example",) * 3,
    ],
)
def test_mail_reaches_a_domain_in_any_script(stack, typed, sent_to, shown):
    pat = stack.sign_up("pat", email=typed)
    [mail] = new_mail(stack)
    assert (mail["To"], me(pat)["email"]) == (sent_to, shown)


def test_an_address_that_no_mail_can_reach_is_refused_by_its_cause(stack):
    causes = {
        "jörg@example.org": "before its @",
        "pat@bü cher.example": "not a domain",
        "pat@bücher.example\r\nBcc: x": "not a domain",
        "pat@bücher": "not a plain",
    }
    for address, cause in causes.items():
        body = {"name": "pat", "password": PASSWORD, "email": address}
        assert cause in refused(
            stack.request("POST", "/accounts", json=body), 422, "invalid_request"
        )


def test_a_function_starts_without_the_libraries():
    modules = "hegemon_service.accounts.registration, hegemon_service.accounts.fields"
    script = f"import sys, {modules}; sys.exit(bool({{'disarm', 'idna'}} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
