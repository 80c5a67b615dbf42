"""The browsers and apps that take an account's pushes. A device serves one account at a time."""

import hashlib
from typing import Literal, NamedTuple

from hegemon_service.platform import dynamodb
from hegemon_service.platform.dynamodb import Item, ItemKind, Table, Write
from hegemon_service.stores.accounts import Channel, account_key, exists, newest_beside

DEVICE = ItemKind("device", Table.SITE)
OWNER = ItemKind("owner of a device", Table.SITE)

Service = Literal["web", "apns", "fcm"]

_PREFIX = "device#"
_KEPT_SECONDS = 180 * 86400
_MORE_THAN_ANY_HAS = 100


class Device(NamedTuple):
    service: Service
    address: str
    """A subscription's endpoint, or an app's token."""
    secrets: list[str]
    """A subscription's `p256dh` and `auth`."""
    name: str
    session: str
    """The sign-in that registered it, and with which it ends."""
    at: int

    @property
    def id(self) -> str:
        return hashlib.sha256(self.address.encode()).hexdigest()[:20]

    @property
    def channel(self) -> Channel:
        return "web" if self.service == "web" else "app"


def register(account_id: str, device: Device) -> list[Write]:
    """They take it from whoever had it, and fail if the account has been deleted."""
    owner_key, expires = {"pk": _PREFIX + device.id, "sk": "owner"}, device.at + _KEPT_SECONDS
    earlier = (dynamodb.get(OWNER, owner_key) or {}).get("account", account_id)
    return [
        exists(account_id),
        dynamodb.put(OWNER, owner_key | {"account": account_id, "expires": expires}),
        dynamodb.put(DEVICE, _key(account_id, device.id) | device._asdict() | {"expires": expires}),
        *([remove(earlier, device.id)] if earlier != account_id else []),
    ]


def of_account(account_id: str) -> list[Device]:
    """From the one that was registered last."""
    items, _ = newest_beside(DEVICE, account_id, _PREFIX, None, _MORE_THAN_ANY_HAS)
    return sorted(map(_device, items), key=lambda device: -device.at)


def get(account_id: str, device_id: str) -> Device | None:
    item = dynamodb.get(DEVICE, _key(account_id, device_id))
    return _device(item) if item else None


def remove(account_id: str, device_id: str) -> Write:
    return dynamodb.delete(DEVICE, _key(account_id, device_id))


def forget(account_id: str, session: str | None = None) -> None:
    """Those of one sign-in, or else all."""
    for device in of_account(account_id):
        if session in (None, device.session):
            dynamodb.run(remove(account_id, device.id))


def _device(item: Item) -> Device:
    return Device(*(item[name] for name in Device._fields))


def _key(account_id: str, device_id: str) -> Item:
    return account_key(account_id, _PREFIX + device_id)
