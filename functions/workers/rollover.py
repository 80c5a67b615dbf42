from hegemon_service.games.rollover import roll_over
from hegemon_service.platform.queues import Message, consumer


@consumer
def handler(message: Message) -> None:
    roll_over(message["game"])
