"""Creates the template's resources in moto, by the calls that CloudFormation would make."""

import json

from hegemon_cli.local.template import ACCOUNT
from tools.ci.lint_workflows import definition_of

_TABLE = ("AttributeDefinitions", "BillingMode", "GlobalSecondaryIndexes", "KeySchema")
_QUEUE = ("DelaySeconds", "MessageRetentionPeriod", "RedrivePolicy", "VisibilityTimeout")
_POOL = ("AdminCreateUserConfig", "Policies")
_POOL_CLIENT = ("ExplicitAuthFlows", "PreventUserExistenceErrors", "WriteAttributes")


def create_resources(client, template, mail_sender):
    """`client` gives a service's client. Returns the variables whose values moto has chosen."""
    for name, table in template.resources("AWS::DynamoDB::Table"):
        shape = _only(_TABLE, table)
        if stream := table.get("StreamSpecification"):
            shape["StreamSpecification"] = {"StreamEnabled": True, **stream}
        client("dynamodb").create_table(TableName=template.name(name), **shape)

    queues = dict(template.resources("AWS::SQS::Queue"))
    for name in sorted(queues, key=lambda name: "RedrivePolicy" in queues[name]):
        attributes = {key: json.dumps(value) for key, value in _only(_QUEUE, queues[name]).items()}
        client("sqs").create_queue(QueueName=template.name(name), Attributes=attributes)

    for name, _ in template.resources("AWS::S3::Bucket"):
        client("s3").create_bucket(Bucket=template.name(name))

    for name, machine in template.resources("AWS::Serverless::StateMachine"):
        client("stepfunctions").create_state_machine(
            name=template.name(name),
            definition=definition_of(template, machine),
            roleArn=f"arn:aws:iam::{ACCOUNT}:role/r",
        )

    client("sesv2").create_email_identity(EmailIdentity=mail_sender)
    return {**_create_secret(client, template), **_create_user_pool(client, template)}


def _create_secret(client, template):
    [(name, secret)] = template.resources("AWS::SecretsManager::Secret")
    secrets = client("secretsmanager")
    value = secrets.get_random_password(**secret["GenerateSecretString"])["RandomPassword"]
    return {"ADDRESS_KEY": secrets.create_secret(Name=name, SecretString=value)["ARN"]}


def _create_user_pool(client, template):
    [(name, pool)] = template.resources("AWS::Cognito::UserPool")
    [(app_name, app)] = template.resources("AWS::Cognito::UserPoolClient")
    cognito = client("cognito-idp")
    pool_id = cognito.create_user_pool(PoolName=name, **_only(_POOL, pool))["UserPool"]["Id"]
    made = cognito.create_user_pool_client(
        UserPoolId=pool_id, ClientName=app_name, **_only(_POOL_CLIENT, app)
    )
    return {"USER_POOL": pool_id, "USER_POOL_CLIENT": made["UserPoolClient"]["ClientId"]}


def _only(names, properties):
    return {name: properties[name] for name in names if name in properties}
