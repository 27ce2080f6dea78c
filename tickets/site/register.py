"""Each process keeps a bot's register for as long as its intake settings' `updated_at` stands."""

import threading
from datetime import datetime

from tickets.intake.place import Role
from tickets.intake.reader import BuiltinReader, SiteWords
from tickets.intake.register import Entry, Register
from tickets.intake.rules.places import ORDER
from tickets.models import IntakeSettings, Location
from tickets.models.places import split_aliases

_kept: dict[int, tuple[datetime, Register | None]] = {}
_loading = threading.Lock()  # or every thread that meets a new version would load its own copy


def register_of(options: IntakeSettings) -> Register | None:
    if options.pk is None:
        return None
    if not _is_current(options):
        with _loading:
            if not _is_current(options):
                entries = entries_of(options.bot_id)
                reader = BuiltinReader(SiteWords(options.preset))
                _kept[options.bot_id] = options.updated_at, Register(entries, reader) if entries else None
    return _kept[options.bot_id][1]


def _is_current(options: IntakeSettings) -> bool:
    return options.bot_id in _kept and _kept[options.bot_id][0] == options.updated_at


def entries_of(bot_id: int) -> list[Entry]:
    """The widest first."""
    rows = Location.objects.filter(bot=bot_id).values_list("pk", "parent", "kind", "name", "key", "aliases")
    roles, ranks = {role.value: role for role in Role}, {role.value: ORDER.index(role) for role in Role}
    entries = []
    lineages: dict[int | None, tuple[Entry, ...]] = {None: ()}
    for pk, parent, kind, name, key, aliases in sorted(rows, key=lambda row: (ranks[row[2]], row[0])):
        entry = Entry(pk, roles[kind], name, key, split_aliases(aliases) if aliases else (), lineages[parent])
        lineages[pk] = entry.lineage
        entries.append(entry)
    return entries
