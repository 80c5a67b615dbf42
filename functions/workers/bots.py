from hegemon_service.games.bots import play_bots
from hegemon_service.platform.queues import Message, consumer


@consumer
def handler(message: Message) -> None:
    play_bots(message["game"])
