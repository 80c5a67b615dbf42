"""Routes for operators."""

from api import members, operators
from hegemon_service.http import Api

handler = Api(members.handler, operators.handler)
