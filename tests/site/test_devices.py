"""Web Push, to a service on loopback, and pushes to apps, on moto's SNS."""

import json

import pytest
import urllib3

from hegemon.maps.reading.limits import MAX_NAME_LENGTH
from hegemon_cli.local.errors import AwsError
from hegemon_service.platform import app_push, keyed, web_push
from tests.service.moves import HOUR, refused
from tests.site.visits import ALL_MAIL, new_mail, with_address, write
from tests.support.moto_sns import APPS, MotoSns
from tests.support.players import expect
from tests.support.push_service import Browser, subscribed

IPHONE, ANDROID = "ab" * 32, "an-android:token_1"


def devices(player):
    return [device["id"] for device in expect(player.get("/me/devices"))["items"]]


def ping(stack, sender, to="bo"):
    write(sender, [to])
    stack.settle()


def test_a_push_is_signed_encrypted_and_lapses_with_the_turn(stack, ada, bo):
    browser = subscribed(bo)
    game = stack.start_game(ada, bo)
    stack.settle()
    started, move = browser.take()
    assert (move["kind"], move["game"], move["ttl"]) == ("your_move", game, 12 * HOUR)
    assert (started["ttl"], move["claims"]["exp"]) == (72 * HOUR, stack.now + 12 * HOUR)
    assert move["claims"]["sub"].startswith("https://")
    assert (started["urgency"], move["urgency"]) == ("normal", "high")


def test_one_token_serves_for_hours_and_is_renewed_long_before_it_lapses(stack, bo):
    browser = subscribed(bo)
    keys, pushes = browser.subscription["keys"], []
    for hours in (0, 1, 5):
        stack.pass_real_time(hours * HOUR)
        web_push.send(browser.endpoint, keys["p256dh"], keys["auth"], {}, 60, urgent=False)
        pushes += browser.take()
    assert pushes[0]["token"] == pushes[1]["token"] != pushes[2]["token"]
    assert pushes[2]["claims"]["exp"] == stack.now + 12 * HOUR


@pytest.mark.parametrize(
    "endpoint",
    [
        "https://fcm.googleapis.com/fcm/send/a:b",
        "https://jmt17.google.com/fcm/send/a:b",
        "https://updates.push.services.mozilla.com/wpush/v2/a",
        "https://wns2-db5p.notify.windows.com/w/?token=a%2b",
        "https://web.push.apple.com/a",
    ],
)
def test_the_known_push_services_are_taken(ada, endpoint):
    expect(ada.post("/me/browsers", Browser(endpoint, "").subscription))


def test_no_other_endpoint_and_no_bad_key_is_stored(ada):
    for endpoint in (
        "http://fcm.googleapis.com/a",
        "https://fcm.googleapis.com:8443/a",
        "https://fcm.googleapis.com.example.org/a",
        "https://fcm.googleapis.com@example.org/a",
        "https://example.org\\.push.apple.com/a",
        "https://example.org?.push.apple.com/a",
        "https://example.org/fcm.googleapis.com/a",
        "https://fcm.googleapis.com/a\r\nHost: example.org",
        "https://fcm.googleapis.com/a\n",
    ):
        answer = ada.post("/me/browsers", Browser(endpoint, "").subscription)
        assert "push service" in refused(answer, 422, "invalid_request")
    good = Browser("https://web.push.apple.com/a", "").subscription
    for keys in ({"p256dh": "B" + "A" * 86}, {"auth": "short"}, {"auth": "\u00e9"}):
        answer = ada.post("/me/browsers", good | {"keys": good["keys"] | keys})
        assert "P-256" in refused(answer, 422, "invalid_request")
    assert devices(ada) == []


@pytest.mark.parametrize("status", [404, 410])
def test_a_subscription_that_is_gone_is_dropped(stack, ada, bo, status):
    gone, kept = subscribed(bo), subscribed(bo)
    gone.answers = [status]
    ping(stack, ada)
    assert (devices(bo), kept.kinds()) == ([kept.id], ["message"])


@pytest.mark.parametrize("status", [406, 429, 503])
def test_a_busy_service_is_tried_again_and_holds_up_no_other_channel(stack, ada, status):
    bo = with_address(stack, "bo", ALL_MAIL)
    busy, other = subscribed(bo), subscribed(bo)
    busy.answers = [status] * 2
    stack.start_game(ada, bo)
    assert (len(new_mail(stack)), len(other.take()), busy.take()) == (1, 2, [])
    stack.advance(360)
    assert (new_mail(stack), other.take(), len(busy.take())) == ([], [], 2)
    assert stack.metric("FailedDevicePushes") == [1, 1]
    assert busy.endpoint.rpartition("/")[2] not in str(stack.output)


@pytest.mark.parametrize(("answer", "arrived"), [(None, 1), (307, 0), (403, 0)])
def test_silence_a_redirect_or_a_refusal_is_not_tried_again(
    stack, ada, bo, monkeypatch, answer, arrived
):
    if answer is None:
        monkeypatch.setattr(web_push, "_TIMEOUT", urllib3.Timeout(connect=2, read=0.5))
    browser = subscribed(bo)
    browser.answers = [answer]
    ping(stack, ada)
    assert (len(browser.take()), stack.messages("DevicesQueue")) == (arrived, [])
    assert (stack.metric("FailedDevicePushes"), devices(bo)) == ([1], [browser.id])


def test_a_push_is_not_lost_when_the_site_s_key_cannot_be_read(stack, ada, bo):
    browser = subscribed(bo)
    keyed._key.cache_clear()
    with stack.failing("GetSecretValue", by="DevicesFunction") as failed:
        ping(stack, ada)
    stack.advance(360)
    assert (len(failed), browser.kinds()) == (1, ["message"])


def test_a_device_ends_with_its_sign_in(stack, bo):
    subscribed(bo)
    first_token = bo.token
    bo.sign_in()
    second = subscribed(bo)
    expect(stack.request("DELETE", "/tokens/current", token=first_token), 204)
    assert devices(bo) == [second.id]
    expect(bo.delete("/tokens"), 204)
    bo.sign_in()
    assert devices(bo) == []


def test_a_shared_browser_serves_whoever_registered_it_last(stack, ada, bo):
    browser = subscribed(bo)
    expect(ada.post("/me/browsers", browser.subscription))
    ping(stack, ada)
    assert (browser.take(), devices(bo), devices(ada)) == ([], [], [browser.id])
    expect(ada.delete(f"/me/devices/{browser.id}"), 204)
    assert devices(ada) == []


def test_an_eleventh_device_takes_the_place_of_the_stalest(stack, ada):
    registered = []
    for _ in range(11):
        registered.append(subscribed(ada).id)
        stack.advance(1, fire=False)
    assert devices(ada) == registered[:0:-1]


@pytest.mark.stack(parameters=APPS)
def test_apps_get_their_platform_s_payload_until_their_token_is_disabled(stack, ada, bo):
    sns = MotoSns(stack)
    assert expect(bo.get("/push-services"))["apps"] == ["apns", "fcm"]
    iphone = expect(bo.post("/me/apps", {"service": "apns", "token": IPHONE}))
    expect(bo.post("/me/apps", {"service": "fcm", "token": ANDROID}))
    ping(stack, ada)
    [listed] = expect(bo.get("/me/notifications"))["items"]
    [apple], [google] = sns.sent_to(IPHONE), sns.sent_to(ANDROID)
    apple, google = json.loads(apple["APNS_SANDBOX"]), json.loads(google["GCM"])
    assert (apple["aps"]["alert"]["body"], apple["hegemon"]) == (listed["text"], listed)
    [(key, value)] = google["fcmV1Message"]["message"]["data"].items()
    assert (key, json.loads(value)) == ("hegemon", listed)  # FCM reserves "notification"

    sns.endpoint_of(ANDROID).attributes["Enabled"] = "false"
    ping(stack, ada)
    assert (devices(bo), len(sns.sent_to(IPHONE))) == ([iphone["id"]], 2)
    assert sns.endpoint_of(ANDROID) is None
    expect(bo.post("/me/apps", {"service": "fcm", "token": ANDROID}))
    with stack.failing("Publish", "Throttled", times=2):
        ping(stack, ada)
    stack.advance(360)
    assert (len(sns.sent_to(ANDROID)), len(sns.sent_to(IPHONE))) == (1, 3)


@pytest.mark.stack(parameters=APPS)
def test_an_app_that_comes_back_with_its_disabled_token_misses_no_push(stack, ada, bo):
    sns = MotoSns(stack)
    for _ in range(2):
        phone = expect(bo.post("/me/apps", {"service": "fcm", "token": ANDROID}))
        ping(stack, ada)
        sns.endpoint_of(ANDROID).attributes["Enabled"] = "false"
        stack.advance(1, fire=False)
    assert (len(sns.sent_to(ANDROID)), devices(bo)) == (2, [phone["id"]])
    ping(stack, ada)
    assert devices(bo) == []


@pytest.mark.stack(parameters=APPS)
@pytest.mark.parametrize(("parameter", "kept"), [("PlatformApplicationArn", 1), ("Token", 0)])
def test_only_a_fault_of_its_own_token_costs_an_app_its_place(stack, ada, bo, parameter, kept):
    MotoSns(stack)
    expect(bo.post("/me/apps", {"service": "fcm", "token": ANDROID}))
    wrong = AwsError("InvalidParameter", f"Invalid parameter: {parameter} Reason: wrong")
    with stack.failing("CreatePlatformEndpoint", wrong):
        ping(stack, ada)
    assert len(devices(bo)) == len(stack.messages("DevicesQueue")) == kept


@pytest.mark.stack(parameters=APPS)
def test_an_apns_token_is_hexadecimal_in_either_case(bo):
    for token in (ANDROID, "ab" * 201):
        refused(bo.post("/me/apps", {"service": "apns", "token": token}), 422, "invalid_request")
    for token in (IPHONE, IPHONE.upper()):
        expect(bo.post("/me/apps", {"service": "apns", "token": token}))
    assert len(devices(bo)) == 1


@pytest.mark.stack(parameters=APPS)
def test_the_longest_names_leave_a_push_well_within_four_kilobytes(stack):
    sns, name = MotoSns(stack), "\N{GAME DIE}" * MAX_NAME_LENGTH
    fields = {"game": "g" * 10, "text": f"{name} invites you to {name}", "game_name": name}
    for service, token, platform in (("apns", IPHONE, "APNS_SANDBOX"), ("fcm", ANDROID, "GCM")):
        app_push.send(service, token, 0, fields | {"player": name}, 60)
        assert len(sns.sent_to(token)[0][platform].encode()) < 3000


def test_without_the_stack_s_parameters_an_app_is_told_so(ada):
    assert expect(ada.get("/push-services"))["apps"] == []
    refused(ada.post("/me/apps", {"service": "apns", "token": IPHONE}), 409, "push_off")
