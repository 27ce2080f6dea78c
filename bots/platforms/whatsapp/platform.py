import hmac
from datetime import timedelta
from typing import Any
from urllib.parse import quote

from django.http import HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from bots.models import Attachment, Poster, Reply
from bots.outbox.errors import DeliveryError, PermanentError, TemporaryError, WindowClosed
from bots.platforms import http, reply_context
from bots.platforms.base import Rate, Sent
from bots.platforms.credentials import Credential, api_base
from bots.platforms.events import receive_failure
from bots.platforms.health import note_error
from bots.platforms.one_to_one import OneToOne
from bots.platforms.payloads import Payload
from bots.platforms.wecom.platform import defuse
from bots.platforms.whatsapp.messages import read_message
from bots.platforms.whatsapp.posters import link_to, receive_with_scan

VERSION = "v25.0"
MEDIA_DOMAIN = "fbsbx.com"
TOKEN_REFUSED, WINDOW_CLOSED = 190, 131047
TRY_LATER = {TOKEN_REFUSED, 4, 80007, 130429, 131056, 131016, 131057}  # four rates, and two outages


class WhatsApp(OneToOne):
    label = _("WhatsApp Business")
    credential_fields = (
        Credential(
            "phone_number_id",
            _("Phone number ID"),
            _("From the app's API Setup page. It is not the phone number."),
            secret=False,
            pattern="[0-9]+",
            expected=_("Use only digits."),
        ),
        Credential("access_token", _("Access token"), _("A system user's, which does not expire.")),
        Credential("app_secret", _("App Secret")),
        Credential("verify_token", _("Verify token"), _("Make one up, and give Meta the same.")),
        Credential(
            "template",
            _("Template for late replies"),
            _("The name of an approved template with one variable. Without it, nothing goes after 24 hours."),
            secret=False,
            required=False,
            pattern="[a-z0-9_]+",
            expected=_("Use only small letters, digits and underscores."),
        ),
        Credential(
            "template_languages",
            _("The template's languages"),
            _("As approved, such as en_US, zh_CN. Empty means en."),
            secret=False,
            required=False,
            pattern="[a-z]{2,3}(_[A-Z]{2,3})?( *[,，] *[a-z]{2,3}(_[A-Z]{2,3})?)*",
            expected=_("Give codes with commas between them, such as en_US, zh_CN."),
        ),
        api_base(),
    )
    default_api_base = "https://graph.facebook.com"
    file_domains = (MEDIA_DOMAIN,)
    largest_callback = 3 * 2**20
    longest_text = 4096
    rates = (Rate(45, 270),)  # one in six seconds, of which a burst may borrow 45
    reply_window = timedelta(hours=24)

    @property
    def has_template(self) -> bool:
        return bool(self.credential("template"))

    def handshake(self, request: HttpRequest) -> HttpResponse:
        token, given = self.credential("verify_token"), request.GET.get("hub.verify_token", "")
        if request.GET.get("hub.mode") != "subscribe":
            return super().handshake(request)
        if not (token and constant_time_compare(given, token)):
            return self.refuse(gettext("A check of the address was refused. Check the verify token."))
        return HttpResponse(request.GET.get("hub.challenge", ""), content_type="text/plain")

    def callback(self, request: HttpRequest) -> HttpResponse:
        signature = hmac.digest(self.credential("app_secret").encode(), request.body, "sha256").hex()
        if not constant_time_compare(request.headers.get("X-Hub-Signature-256", ""), f"sha256={signature}"):
            return self.refuse(gettext("A callback was refused. Check the App Secret."))
        entries = Payload.parse(request.body)["entry"].items
        changes = [each for entry in entries for each in entry["changes"].items]
        values = [each["value"] for each in changes if each["field"].text == "messages"]
        values = [each for each in values if self._is_ours(each)]
        for value in values:
            for message in value["messages"].items:
                if incoming := read_message(message, contacts=value["contacts"].items):
                    receive_with_scan(platform=self, incoming=incoming)
        try:
            for status in (each for value in values for each in value["statuses"].items):
                if status["status"].text == "failed":
                    error = next(iter(status["errors"].items), Payload())
                    receive_failure(platform=self, message_id=status["id"].text, failure=_failure(error))
        except TemporaryError:
            return HttpResponse(status=503)
        return HttpResponse()

    def send_text(self, reply: Reply) -> Sent:
        # In a chat of two, a quote helps only where other things may have been said since.
        quoted = reply_context.quoted_id(reply) if reply.topic or reply_context.is_late(reply) else ""
        context = {"context": {"message_id": quoted}} if quoted else {}
        return self._send(reply, type="text", text={"body": defuse(reply.text)}, **context)

    def send_template(self, reply: Reply) -> Sent:
        codes = self.credential("template_languages").replace("，", " ").replace(",", " ").split() or ["en"]
        theirs = reply.conversation.reply_language[:2]
        one_line = " ".join(defuse(reply.text).split())  # a variable may hold no line break
        template = {
            "name": self.credential("template"),
            "language": {"code": next((code for code in codes if code.startswith(theirs)), codes[0])},
            "components": [{"type": "body", "parameters": [{"type": "text", "text": one_line}]}],
        }
        return self._send(reply, type="template", template=template)

    def download(self, attachment: Attachment) -> bytes:
        with http.fetching():
            url = self._call("GET", quote(attachment.source, safe=""))["url"].text
        return self.fetch_file(url, self._authorization if self.is_own_address(url, MEDIA_DOMAIN) else None)

    def poster_link(self, poster: Poster) -> str:
        number = self._call(
            "GET", self.credential("phone_number_id"), params={"fields": "display_phone_number"}
        )
        return link_to(poster, number=number["display_phone_number"].text)

    def _is_ours(self, value: Payload) -> bool:
        """All the numbers of one Meta app share its webhook."""
        number = value["metadata"]["phone_number_id"].text
        if number != self.credential("phone_number_id") and value["messages"]:
            error = gettext("A message to another account (%s) was ignored.") % number
            note_error(platform=self, error=error)
        return number == self.credential("phone_number_id")

    def _send(self, reply: Reply, **content: Any) -> Sent:
        person = reply.conversation.external_id
        message = {"messaging_product": "whatsapp", "recipient_type": "individual", **content}
        message["to" if person.isdecimal() else "recipient"] = person
        sent = self._call("POST", f"{self.credential('phone_number_id')}/messages", json=message)
        return Sent(message_id=next((each["id"].text for each in sent["messages"].items), ""))

    @property
    def _authorization(self) -> dict[str, str]:
        return http.bearer(self.credential("access_token"))

    def _call(self, method: str, path: str, **options: Any) -> Payload:
        url = f"{self.api_base}/{VERSION}/{path}"
        answer = http.request(method, url, headers=self._authorization, **options)
        error = answer.body["error"]
        if not error:
            if answer.status == 200 and answer.body:
                return answer.body
            raise answer.failure()
        failure = _failure(error)
        if error["code"].number == TOKEN_REFUSED:
            note_error(platform=self, error=str(failure))
        raise answer.failure(str(failure)) if type(failure) is PermanentError else failure


def _failure(error: Payload) -> DeliveryError:
    code, words = error["code"], error["error_data"]["details"] or error["message"] or error["title"]
    reason = http.refusal(code.text, words.text)
    if code.number == WINDOW_CLOSED:
        return WindowClosed(reason)
    return TemporaryError(reason) if code.number in TRY_LATER else PermanentError(reason)
