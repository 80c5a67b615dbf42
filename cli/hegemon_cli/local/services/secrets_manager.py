"""Secrets Manager: the template's secrets, generated once for each data folder."""

import functools
import secrets
import string

from hegemon_cli.local.database import Database
from hegemon_cli.local.errors import AwsError
from hegemon_cli.local.template import Json, Template


class SecretsManager:
    def __init__(self, template: Template, database: Database) -> None:
        self._secrets: dict[str, Json] = {}
        for logical_id, properties in template.resources("AWS::SecretsManager::Secret"):
            generate = functools.partial(_generate, properties["GenerateSecretString"])
            value = database.secret(logical_id, generate)
            name, arn = template.name(logical_id), template.arn(logical_id)
            secret = {"ARN": arn, "Name": name, "SecretString": value}
            self._secrets[name] = self._secrets[arn] = secret

    def get_secret_value(self, params: Json) -> Json:
        if params["SecretId"] not in self._secrets:
            raise AwsError("ResourceNotFoundException", "The secret does not exist.")
        return dict(self._secrets[params["SecretId"]])


def _generate(recipe: Json) -> str:
    alphabet = string.ascii_letters + string.digits
    return "".join(secrets.choice(alphabet) for _ in range(int(recipe.get("PasswordLength", 32))))
