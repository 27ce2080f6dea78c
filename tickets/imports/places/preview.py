"""What a building list would change in a register. Nothing here writes."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from django.utils.translation import gettext as _

from common.tables import Unreadable
from tickets.imports.places.addresses import MOST_PLACES, Address
from tickets.imports.places.files import problem_in
from tickets.intake.place import Role
from tickets.intake.register import Entry, key_of
from tickets.models import Location
from tickets.models.places import MOST_ALIASES

UNSAVED = 0


class Count(NamedTuple):
    label: str
    new: int
    known: int
    unlisted: int


class Outline(NamedTuple):
    """One line for all that lies directly in a building or an entrance."""

    path: str
    flats: list[str]
    shared: list[str]


class Merge:
    """A building list laid over the register's entries."""

    def __init__(
        self, existing: list[Entry], addresses: Iterable[Address], *, replaces: bool = False
    ) -> None:
        self.listed: dict[Entry, None] = {}  # each after those that it lies in
        self.realiased: dict[Entry, None] = {}
        self.replaces = replaces
        self._named = {
            (*each.above[-1:], each.role, key): each
            for each in existing
            for key in (each.key, *map(key_of, each.aliases))
        }
        for address in addresses:
            self._add(address)
        self.new = [entry for entry in self.listed if entry.id == UNSAVED]
        self.unlisted = [entry for entry in existing if entry not in self.listed]
        if len(self.listed) + (0 if replaces else len(self.unlisted)) > MOST_PLACES:
            raise Unreadable(_("A register holds at most %(count)d places.") % {"count": MOST_PLACES})

    @property
    def removed(self) -> list[Entry]:
        return self.unlisted if self.replaces else []

    @property
    def summary(self) -> str:
        text = _("New places: %(new)d. With new aliases: %(aliased)d. Removed: %(removed)d.")
        return text % {"new": len(self.new), "aliased": len(self.realiased), "removed": len(self.removed)}

    def counts(self) -> list[Count]:
        groups = self.new, self.listed, self.unlisted
        new, listed, unlisted = (Counter(entry.role for entry in group) for group in groups)
        return [
            Count(str(kind.label), new[role], listed[role] - new[role], unlisted[role])
            for kind in Location.Kind
            if listed[role := Role(kind)] or unlisted[role]
        ]

    def outline(self) -> Iterator[Outline]:
        lines: dict[Entry | None, Outline] = {}
        for entry in self.listed:
            if entry.role in (Role.ROOM, Role.LANDMARK):
                holder = entry.above[-1] if entry.above else None
                line = lines.setdefault(holder, Outline("", [], []))
                (line.flats if entry.role is Role.ROOM else line.shared).append(_with_aliases(entry))
            else:
                lines[entry] = Outline(" ".join(map(_with_aliases, entry.lineage)), [], [])
        outer = {each for holder in lines if holder for each in holder.above}
        return (line for holder, line in lines.items() if line.flats or line.shared or holder not in outer)

    def _add(self, address: Address) -> None:
        above: tuple[Entry, ...] = ()
        for role, name in address.names.items():
            if not (key := key_of(name)):
                raise Unreadable(problem_in(address.origin, name, _("A name needs a letter or a number.")))
            if not (entry := self._named.get((*above[-1:], role, key))):
                entry = self._named[*above[-1:], role, key] = Entry(UNSAVED, role, name, key, (), above)
            self.listed[entry] = None
            for alias in address.aliases.get(role, ()):
                self._add_alias(entry, alias, address.origin)
            above = entry.lineage

    def _add_alias(self, entry: Entry, alias: str, origin: str) -> None:
        holder = self._named.get(slot := (*entry.above[-1:], entry.role, key_of(alias)))
        if holder is entry or not key_of(alias):
            return
        if holder:
            fix = _("%(place)s has this name already.") % {"place": holder.path}
            raise Unreadable(problem_in(origin, alias, fix))
        if len(entry.aliases) == MOST_ALIASES:
            fix = _("A place has at most %(count)d aliases.") % {"count": MOST_ALIASES}
            raise Unreadable(problem_in(origin, alias, fix))
        self._named[slot] = entry
        entry.aliases += (alias,)
        if entry.id != UNSAVED:
            self.realiased[entry] = None


def _with_aliases(entry: Entry) -> str:
    return f"{entry.name} ({', '.join(entry.aliases)})" if entry.aliases else entry.name
