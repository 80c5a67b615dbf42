import os
import re

from tests.contracts import refusal


def test_a_generated_secret_follows_its_recipe_and_stays_the_same(aws):
    read = aws.client("secretsmanager").get_secret_value
    secret = read(SecretId=os.environ["ADDRESS_KEY"])
    assert secret["ARN"] == os.environ["ADDRESS_KEY"]
    assert re.fullmatch(r"[A-Za-z0-9]{48}", secret["SecretString"])
    assert read(SecretId=secret["Name"])["SecretString"] == secret["SecretString"]


def test_an_unknown_secret_is_refused(aws):
    with refusal("ResourceNotFoundException"):
        aws.client("secretsmanager").get_secret_value(SecretId="no-such-secret")
