"""The process's environment, cleared of everything that could lead to a real AWS account."""

import os
from collections.abc import Mapping

from hegemon_cli.local.template import REGION

_ENVIRONMENT = {
    "AWS_ACCESS_KEY_ID": "local",
    "AWS_SECRET_ACCESS_KEY": "local",
    "AWS_REGION": REGION,
    "AWS_DEFAULT_REGION": REGION,
    "AWS_CONFIG_FILE": os.devnull,
    "AWS_SHARED_CREDENTIALS_FILE": os.devnull,
    "AWS_EC2_METADATA_DISABLED": "true",
    "BOTO_CONFIG": os.devnull,
}


def isolate_environment(variables: Mapping[str, str]) -> None:
    """Drop the user's credentials, profile and endpoints, and set `variables`."""
    for name in list(os.environ):
        if name.startswith(("AWS_", "POWERTOOLS_")):
            del os.environ[name]
    os.environ.update({**_ENVIRONMENT, **variables})
