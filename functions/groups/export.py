"""Routes whose answers can be too long for Lambda, and so may go by way of a bucket."""

from api import export, own_data
from hegemon_service.http import Api

handler = Api(export.handler, own_data.handler)
