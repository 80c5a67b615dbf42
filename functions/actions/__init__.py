"""One Lambda function for each game action."""

from hegemon_service.platform.startup import preload

preload("hegemon_service.wiring", "hegemon_service.http.actions")
