"""A plain-text email, over SMTP. No mail server can be asked whether it has one already."""

import smtplib
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

import environ
from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.mail import EmailMessage
from django.core.mail.backends.smtp import EmailBackend
from django.core.validators import validate_email
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from bots.outbox.errors import DeliveryError, PermanentError, TemporaryError, UnknownOutcome
from common.deadlines import Deadline, hanging_up
from tickets.models.orders import Parcel
from tickets.orders.base import Target

PORTS = {"smtp": 25, "smtp+tls": 587, "smtps": 587, "smtp+ssl": 465}


class TimedBackend(EmailBackend):
    """Its timeout is for the whole delivery, where Django's is for each read."""

    @property
    def connection_class(self) -> Any:
        deadline = Deadline(self.timeout or 0)

        class Connection(super().connection_class):  # type: ignore[misc]
            def getreply(self) -> Any:
                with hanging_up([self.sock], at=deadline):
                    return super().getreply()

        return Connection


class Email(Target):
    label = gettext_lazy("Email")
    fields = ("to", "sender", "smtp_url")
    required = ("to",)

    def check(self) -> None:
        super().check()
        try:
            for address in self._recipients() or [""]:
                validate_email(address)
        except ValidationError:
            raise ValidationError({"to": _("Enter email addresses, with commas between them.")}) from None
        if not (self.row.sender or settings.EMAIL_FROM):
            raise ValidationError({"sender": _("Give one here, or set EMAIL_FROM.")})
        try:
            self._server()
        except PermanentError as error:
            raise ValidationError({"smtp_url": str(error)}) from None

    def send(self, parcel: Parcel) -> None:
        sender = self.row.sender or settings.EMAIL_FROM
        domain = sender.rpartition("@")[2].rstrip(">")
        headers = {"Message-ID": f"<{parcel.key}@{domain}>", "Auto-Submitted": "auto-generated"}
        # Unbroken, "=?" would begin an encoded word, which a mail program turns into other text.
        subject = parcel.title.replace("=?", "= ?")
        message = EmailMessage(subject, parcel.text, sender, self._recipients(), headers=headers)
        server, connected = TimedBackend(**self._server(), timeout=settings.ORDER_SECONDS), False
        try:
            server.open()
            connected = True
            server.send_messages([message])
        except OSError as error:
            raise _failure(error, connected=connected) from None
        finally:
            with suppress(OSError):
                server.close()

    def _recipients(self) -> list[str]:
        return self.row.to.replace("，", ",").replace(",", " ").split()

    def _server(self) -> dict[str, Any]:
        url = self.row.smtp_url or settings.EMAIL_URL
        try:
            parts = urlsplit(url)
            port = parts.port or PORTS[parts.scheme]
            if parts.scheme not in PORTS or not parts.hostname:
                raise ValueError
        except (ValueError, KeyError):
            problem = _("Give a mail server, such as smtp+tls://name:password@host:587, or set EMAIL_URL.")
            raise PermanentError(problem) from None
        given = environ.Env.email_url_config(url)
        return {
            "host": parts.hostname,
            "port": port,
            "username": given["EMAIL_HOST_USER"] or "",
            "password": given["EMAIL_HOST_PASSWORD"] or "",
            "use_tls": bool(given.get("EMAIL_USE_TLS")),
            "use_ssl": bool(given.get("EMAIL_USE_SSL")),
        }


def _failure(error: OSError, *, connected: bool) -> DeliveryError:
    code = getattr(error, "smtp_code", 0)
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        code = min(code for code, _text in error.recipients.values())
    if code >= 400:
        reason = _("The mail server refused it with code %(code)d.") % {"code": code}
        return PermanentError(reason) if code >= 500 else TemporaryError(reason)
    if connected:
        return UnknownOutcome(_("The mail server did not confirm it."))
    return TemporaryError(
        _("The mail server cannot be reached (%(cause)s).") % {"cause": type(error).__name__}
    )
