from tickets.desk.site import Site
from tickets.models import DispatchSettings, OrderTarget, Route, Ticket


def target_for(ticket: Ticket) -> OrderTarget | None:
    options = DispatchSettings.of(ticket.conversation.bot_id)
    if options.pk is None:
        return None
    routes = options.routes.filter(category__in=["", ticket.category])
    fitting = [route for route in routes if not route.building or _is_in(ticket, route)]
    best = max(fitting, key=lambda route: (bool(route.category), bool(route.building)), default=None)
    return best.target if best else options.target


def _is_in(ticket: Ticket, route: Route) -> bool:
    """However either was written: 三栋, 3号楼 and building 3 are one."""
    site = Site.of(ticket.conversation)
    place = site.typed_building(route.building)
    group = site.settings.default_building
    building = ticket.building or (group.building if group else "")
    return place is not None and place.building.casefold() == building.casefold()
