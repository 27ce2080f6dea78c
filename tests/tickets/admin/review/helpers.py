from tests.support.pipeline import send
from tickets.models import Ticket

LIST = "/admin/tickets/ticket/"


def report(bot, text, **fields):
    """From a sender of its own, unless one is named."""
    fields.setdefault("sender", f"s{Ticket.objects.count()}")
    return Ticket.objects.get(pk=send(bot, text, **fields).outcome["ticket"])


def url(ticket):
    return f"{LIST}{ticket.pk}/change/"


def opened(client, ticket):
    return untouched(client.get(url(ticket)))


def untouched(response):
    """What a browser would send back from this page."""
    return {field.name: field.value() for field in response.context["form"] if field.value()}


def press(client, ticket, action, form=None, **typed):
    response = client.post(url(ticket), (form or opened(client, ticket)) | typed | {"do": action})
    ticket.refresh_from_db()
    return response


def listed(client, address=LIST, **query):
    response = client.get(address, query or None)
    assert response.status_code == 200, address
    return list(response.context["cl"].queryset)
