"""The Lambda functions that the schedule, the streams, the queues and the workflow call."""

from hegemon_service.platform.startup import preload

preload("hegemon_service.wiring")
