"""Routes that open a game, and so may have to commit a deadline that has passed."""

from api import chatter, games, lobby
from hegemon_service.http import Api

handler = Api(chatter.handler, games.handler, lobby.handler)
