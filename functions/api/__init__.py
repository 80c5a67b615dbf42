"""The Lambda functions behind every route that is not a game action."""

from hegemon_service.platform.startup import preload

preload("hegemon_service.wiring", "hegemon_service.http")
