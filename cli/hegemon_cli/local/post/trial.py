"""`hegemon admin test-mail`, as the running server carries it out with its own settings."""

from hegemon_cli.local.errors import LocalError
from hegemon_cli.local.post.courier import Courier
from hegemon_cli.local.post.settings import read_address
from hegemon_cli.local.services.mail import Mail
from hegemon_cli.local.template import Json

_TEXT = """\
This is a test of your Hegemon server's mail. Links in its mails lead to

    {site}

If that does not open the site for your players, start the server with --public-url.
"""


def send_test_mail(mail: Mail, courier: Courier | None, arguments: Json) -> Json:
    """Answers as the admin function does."""
    try:
        address = read_address(str(arguments.get("address", "")))
        if courier is None:
            raise LocalError("this server was started without --smtp, so mail goes to outbox/")
        text = _TEXT.format(site=mail.site_url)
        message = mail.compose(address, "Hegemon: a test", text, {})
        route = courier.test(message)
    except (LocalError, ValueError) as error:
        return {"refused": {"detail": str(error)}}
    return {"result": {"to": address, "from": message["From"], "links": mail.site_url, **route}}
