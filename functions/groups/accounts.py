"""Routes that begin or end with a sign-in, and so reach passwords or the site's secret key."""

from api import accounts, devices
from hegemon_service.http import Api

handler = Api(accounts.handler, devices.handler)
