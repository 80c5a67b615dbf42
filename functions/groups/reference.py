"""Routes that only compute. Their function has no rights at all."""

from api import odds, openapi, site
from hegemon_service.http import Api

handler = Api(odds.handler, openapi.handler, site.handler)
