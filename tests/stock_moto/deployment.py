"""template.yaml on moto as it ships. What moto lacks is only the calling of the handlers."""

import base64
import json
import os
import time
from functools import cache
from types import SimpleNamespace

import boto3
from botocore.exceptions import ClientError
from moto.ses.models import ses_backends

from hegemon_cli.local.gateway.http_api import HttpApi
from hegemon_cli.local.template import ACCOUNT, REGION, Template
from hegemon_cli.local.triggers.schedule import Schedule
from tests.stock_moto.event_sources import QueueSource, StreamSource
from tests.stock_moto.handlers import PlainFunctions
from tests.support.in_process import InProcessSite
from tests.support.moto_resources import create_resources
from tests.support.server import wait_for
from tests.support.translated import TEMPLATE

_SENDER = "hegemon@example.org"
_DAY = 24 * 3600
_CLOCK = SimpleNamespace(now=lambda: int(time.time()), real_now=lambda: int(time.time()))


class Deployment(InProcessSite):
    def __init__(self, traveller):
        """Call it under `mock_aws`. `traveller` moves the time of the whole process, moto's too."""
        self.client = client = cache(boto3.client)
        self.template = Template(TEMPLATE, {"NewAccountTier": "premium", "MailSender": _SENDER})
        self.functions = functions = PlainFunctions(self.template)
        os.environ.update(functions.environment | create_resources(client, self.template, _SENDER))
        self.answer = HttpApi(self.template, functions, self, _CLOCK).handle
        self._traveller = traveller
        self._sources = [
            *(StreamSource(client, *event) for event in functions.events("DynamoDB")),
            *(QueueSource(client, *event) for event in functions.events("SQS")),
        ]
        self._schedules = [
            Schedule(*event, functions, _CLOCK) for event in functions.events("Schedule")
        ]

    def verify(self, _use, token):
        """The gateway's authoriser: a token's claims, if moto's Cognito has issued it."""
        try:
            self.client("cognito-idp").get_user(AccessToken=token)
        except ClientError:
            return None
        claims = json.loads(base64.urlsafe_b64decode(token.split(".")[1] + "=="))
        return claims if time.time() < claims["exp"] else None

    def settle(self):
        """Deliver streams and queues until all are empty."""
        while any([self._deliver(source) for source in self._sources]):  # noqa: C419
            pass

    def _deliver(self, source):
        with self.functions.turn:  # a workflow's task may be writing
            records = source.take()
        if records:
            answer = self.functions.run(source.function, {"Records": records})
            assert answer["batchItemFailures"] == [], f"{source.function} failed"
        return bool(records)

    def finish_workflows(self):
        running = {"stateMachineArn": os.environ["MASA_STATE_MACHINE"], "statusFilter": "RUNNING"}
        list_executions = self.client("stepfunctions").list_executions
        wait_for(lambda: not list_executions(**running)["executions"], 120)

    def pass_time(self, seconds):
        self._traveller.shift(seconds)

    def run_cron(self):
        for schedule in self._schedules:
            schedule.fire()
        self.settle()

    def start_a_new_day(self):
        """Go to a noon that is a day off at least, with no work and no mail left over."""
        self.pass_time(2 * _DAY - (time.time() - _DAY // 2) % _DAY)
        for source in self._sources:
            while source.take():
                pass
        ses_backends[ACCOUNT][REGION].sent_messages.clear()

    def mail_to(self, address):
        """The subject and the text of each mail that SES has taken for this address."""
        sent = ses_backends[ACCOUNT][REGION].sent_messages
        return [(m.subject, m.body) for m in sent if address in m.destinations["ToAddresses"]]
