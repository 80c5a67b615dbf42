"""The browsers and apps that take a player's pushes."""

from typing import Annotated

from pydantic import AfterValidator, Field

from hegemon_service.common.text import on_one_line
from hegemon_service.http import Api, Body, Caller, Page
from hegemon_service.notifications.devices import registry
from hegemon_service.notifications.devices.registry import Device, PushServices
from hegemon_service.platform.app_push import AppService
from hegemon_service.stores.accounts import Account

handler = Api()

DeviceName = Annotated[str, Field(max_length=60), AfterValidator(on_one_line)]


class SubscriptionKeys(Body):
    p256dh: str = Field(max_length=100)
    auth: str = Field(max_length=30)


class NewBrowser(Body):
    endpoint: str = Field(max_length=2000)
    keys: SubscriptionKeys
    expiration_time: float | None = Field(None, alias="expirationTime", description="Ignored.")
    name: DeviceName = ""


class NewApp(Body):
    service: AppService
    token: str = Field(pattern="^[A-Za-z0-9:_-]{8,1000}$", description="For APNs, in hexadecimal.")
    name: DeviceName = ""


@handler.route("GET", "/push-services")
def read_push_services(account: Account) -> PushServices:
    """The site's key for Web Push, and the services by which it reaches apps."""
    return registry.services()


@handler.route("GET", "/me/devices")
def list_devices(account: Account) -> Page[Device]:
    """Your browsers and apps that take pushes. It has one page only."""
    return {"items": registry.listed(account), "next": None}


@handler.route("POST", "/me/browsers")
def register_browser(caller: Caller, account: Account, body: NewBrowser) -> Device:
    """Register a `PushSubscription`, until this sign-in ends. A repeat renews it."""
    return registry.add_browser(caller, body.endpoint, body.keys.p256dh, body.keys.auth, body.name)


@handler.route("POST", "/me/apps")
def register_app(caller: Caller, account: Account, body: NewApp) -> Device:
    """Register an app's APNs or FCM token, until this sign-in ends. A repeat renews it."""
    return registry.add_app(caller, body.service, body.token, body.name)


@handler.route("DELETE", "/me/devices/{device_id}", status=204)
def remove_device(account: Account, device_id: str) -> None:
    """Send no more pushes to a browser or an app."""
    registry.remove(account, device_id)
