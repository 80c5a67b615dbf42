from hegemon_service.games.opening import wake
from hegemon_service.platform.queues import Message, consumer


@consumer
def handler(message: Message) -> None:
    wake(message["game"], restart=message.get("restart", False))
