"""Pushes notifications to browsers and apps."""

from hegemon_service.notifications.devices.pushing import push
from hegemon_service.platform import queues

handler = queues.consumer(push)
