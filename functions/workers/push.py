"""Tells connected clients what has changed."""

from hegemon_service.notifications.sockets.audience import push
from hegemon_service.platform import queues

handler = queues.consumer(push)
