from hegemon_service.games.bots import play_bots
from hegemon_service.platform.queues import Message, consumer

_SECONDS = 40  # of the function's 60, for its one message


@consumer
def handler(message: Message) -> None:
    play_bots(message["game"], _SECONDS)
