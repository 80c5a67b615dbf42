"""Nothing that a player does by mistake shuts them out, or hides something from them."""

from dataclasses import replace

from tests.service.moves import DAY, every_item
from tests.site.visits import (
    admin,
    code_in,
    mailed_code,
    me,
    new_mail,
    operator,
    stored,
    texts,
    with_address,
    write,
)
from tests.support.players import PASSWORD, expect


def reset(player, **body):
    return player.post("/password-resets", body, token=None)


def test_signing_out_ends_this_device_s_tokens_and_no_other(stack):
    phone = stack.sign_up("ada")
    laptop = replace(phone)
    laptop.sign_in()
    for _ in ("first", "repeat"):
        expect(phone.delete("/tokens/current"), 204)
    expect(phone.get("/me"), 401)
    expect(phone.post("/tokens", {"refresh_token": phone.refresh_token}), 401)
    expect(laptop.post("/tokens", {"refresh_token": laptop.refresh_token}))


def test_an_ended_sign_in_is_forgotten_once_its_tokens_have_lapsed(stack):
    ada = stack.sign_up("ada")
    for _ in range(2):
        stack.pass_real_time(32 * DAY)
        ada.sign_in()
        expect(ada.delete("/tokens/current"), 204)
    [account] = [item for item in stack.items("SiteTable") if item["sk"]["S"] == "account"]
    assert len(account["ended_sessions"]["SS"]) == 1


def test_a_suspended_player_learns_why_and_can_sign_out(stack):
    olga, ada = operator(stack), stack.sign_up("ada")
    path = "/admin/players/ada/suspension"
    expect(olga.put(path, {"suspended": True, "reason": "Threats in the chat."}))
    assert expect(ada.get("/me"), 403)["detail"].endswith("Threats in the chat.")
    listed = [{"name": "ada", "reason": "Threats in the chat."}]
    assert every_item(olga, "/admin/suspensions") == listed
    expect(ada.delete("/tokens/current"), 204)
    expect(olga.put(path, {"suspended": False}))
    assert every_item(olga, "/admin/suspensions") == []
    expect(ada.get("/me"), 401)
    admin(stack, "suspension", name="ada", suspended=True)
    assert every_item(olga, "/admin/suspensions") == [{"name": "ada", "reason": ""}]


def test_a_name_with_a_space_after_it_signs_in_and_resets(stack):
    ada = with_address(stack, "ada")
    expect(ada.post("/tokens", {"name": "ada ", "password": PASSWORD}))
    expect(reset(ada, name="ada "), 202)
    expect(reset(ada, name=" ada", code=mailed_code(stack), password="a new password"), 204)


def test_a_reset_by_address_mails_the_name_and_a_code(stack):
    ada = with_address(stack, "ada")
    expect(reset(ada, name="nobody@example.org"), 202)
    expect(reset(ada, name="Ada@Example.org "), 202)
    [mail] = new_mail(stack)
    assert mail.get_content().startswith("Hello ada,")
    expect(reset(ada, name="ada", code=code_in(mail), password="a new password"), 204)


def test_asking_again_leaves_the_first_code_good_until_one_is_used(stack):
    ada = with_address(stack, "ada")
    codes = [reset(ada, name="ada") and mailed_code(stack) for _ in range(2)]
    expect(reset(ada, name="ada", code=codes[0], password="a new password"), 204)
    expect(reset(ada, name="ada", code=codes[1], password="a third password"), 403)


def test_a_confirmed_address_holds_until_the_next_one_is_confirmed(stack):
    ada = with_address(stack, "ada")
    for address in ("slip@example.org", "ada@example.org"):
        expect(ada.put("/me/email", {"email": address, "password": PASSWORD}), 202)
        new_mail(stack)
    assert me(ada)["new_email"] is None
    expect(ada.put("/me/email", {"email": "new@example.org", "password": PASSWORD}), 202)
    [confirmation] = new_mail(stack)
    assert confirmation["To"] == me(ada)["new_email"] == "new@example.org"
    expect(reset(ada, name="ada"), 202)
    assert [mail["To"] for mail in new_mail(stack)] == ["ada@example.org"]
    changed = expect(ada.post("/me/email/confirmation", {"code": code_in(confirmation)}))
    assert (changed["email"], changed["new_email"]) == ("new@example.org", None)
    for address in ("ada@example.org", "new@example.org"):
        expect(reset(ada, name=address), 202)
    assert [mail["To"] for mail in new_mail(stack)] == ["new@example.org"]
    expect(ada.delete("/me"), 204)
    assert "mailbox#" not in "".join(stored(stack))


def test_a_message_can_stay_unread_until_it_has_been_seen(stack):
    ada, bo = stack.sign_up("ada"), stack.sign_up("bo")
    write(bo, ["ada"])
    [message] = every_item(ada, "/messages", mark_read=False)
    assert (message["read"], me(ada)["unread"]) == (False, 1)
    expect(ada.post("/me/read-messages", {"ids": [message["id"]]}), 204)
    assert me(ada)["unread"] == 0


def test_an_owner_knows_of_a_full_inbox_and_a_sender_keeps_what_was_delivered(stack):
    ada, bo = stack.sign_up("ada"), stack.sign_up("bo")
    for number in range(21):
        assert me(ada)["inbox_full"] is (number == 20)
        write(bo, ["ada"], str(number))
    assert texts(bo, "/me/sent-messages", limit=7) == [str(each) for each in range(19, -1, -1)]
    assert texts(ada, "/me/sent-messages") == []


def test_a_profile_says_whether_i_have_blocked_its_player(stack):
    ada, bo = stack.sign_up("ada"), stack.sign_up("bo")
    expect(ada.put("/me/blocks/bo"), 204)
    assert expect(ada.get("/players/bo"))["blocked"]
    assert not expect(bo.get("/players/ada"))["blocked"]
