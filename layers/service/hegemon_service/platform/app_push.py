"""Handing one push to SNS, for an app on APNs or FCM."""

import json
import re
from typing import Any, Literal, get_args

from hegemon_service.platform import aws, handover
from hegemon_service.platform.settings import settings

AppService = Literal["apns", "fcm"]


def services() -> list[AppService]:
    """Those for which the stack names a platform application."""
    return [service for service in get_args(AppService) if _application(service)]


def send(service: AppService, token: str, text: str, fields: dict[str, Any], ttl: int) -> None:
    """SNS gives the same endpoint for the same token, so none is stored."""
    application = _application(service)
    if not application:
        raise handover.GivenUp("NoApplication")
    platform = application.split("/")[1]  # APNS, APNS_SANDBOX or GCM
    payload = _for_apns(text, fields) if service == "apns" else _for_fcm(text, fields, ttl)
    lifetime = {"DataType": "String", "StringValue": str(ttl)}
    sns, endpoint = aws.client("sns"), _endpoint_for(application, token)
    try:
        sns.publish(
            TargetArn=endpoint,
            MessageStructure="json",
            Message=json.dumps({"default": text, platform: json.dumps(payload)}),
            MessageAttributes={f"AWS.SNS.MOBILE.{platform.replace('GCM', 'FCM')}.TTL": lifetime},
        )
    except handover.AWS_FAULTS as error:
        failure = handover.failure_of(error, "InvalidParameter")
        if str(failure) == "EndpointDisabled":
            sns.delete_endpoint(EndpointArn=endpoint)  # or the token could never come back
            raise handover.Gone from None
        raise failure from None


def _endpoint_for(application: str, token: str) -> str:
    try:
        made = aws.client("sns").create_platform_endpoint(
            PlatformApplicationArn=application, Token=token
        )
    except handover.AWS_FAULTS as error:
        # For a token whose endpoint has other attributes by now, only the refusal's words name it.
        if existing := re.search(r"Endpoint (arn:\S+) already exists", str(error)):
            return existing[1]
        fault = str(handover.failure_of(error))
        raise (handover.Gone if fault == "InvalidParameter" else handover.NotTaken)(fault) from None
    return str(made["EndpointArn"])


def _application(service: AppService) -> str:
    return settings.apns_application if service == "apns" else settings.fcm_application


def _for_apns(text: str, fields: dict[str, Any]) -> dict[str, Any]:
    alert = {"alert": {"body": text}, "sound": "default", "thread-id": fields["game"] or "site"}
    return {"aps": alert, "notification": fields}


def _for_fcm(text: str, fields: dict[str, Any], ttl: int) -> dict[str, Any]:
    message = {
        "notification": {"title": "Hegemon", "body": text},
        "data": {"notification": json.dumps(fields)},  # FCM takes only strings here
        "android": {"ttl": f"{ttl}s"},
    }
    return {"fcmV1Message": {"message": message}}
