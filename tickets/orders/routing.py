from tickets.models import DispatchSettings, OrderTarget, Route, Ticket
from tickets.site.settings import Site


def target_for(ticket: Ticket) -> OrderTarget | None:
    options = DispatchSettings.of(ticket.conversation.bot_id)
    if options.pk is None:
        return None
    routes = options.routes.filter(category__in=["", ticket.category])
    fitting = [route for route in routes if not route.building or _is_in(ticket, route)]
    best = max(fitting, key=lambda route: (bool(route.category), bool(route.building)), default=None)
    return best.target if best else options.target


def _is_in(ticket: Ticket, route: Route) -> bool:
    site = Site.of(ticket.conversation)
    place = site.in_a_building(ticket.fault.place)
    return place is not None and site.is_within(place, route.building)
