"""Routes that only compute. Their function has no rights at all."""

from api import odds, openapi
from hegemon_service.http import Api

handler = Api(odds.handler, openapi.handler)
