"""A list in which each row names a place and what it lies in, as maintenance systems export it."""

import re
from collections import defaultdict
from collections.abc import Callable

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from tickets.imports.places.addresses import Names
from tickets.intake.place import ADDRESS, Part, Role

PATH = re.compile(r" ?[>\\] ?| / ")
HOLDERS = ADDRESS[:-1]


class Tree:
    def __init__(self, pairs: list[tuple[str, str]], part: Callable[[str], Part | None]) -> None:
        """`pairs` holds each row's name and parent. A parent may be a path: "Oak School > Floor 1"."""
        self.part = part
        self.parents: dict[str, set[str]] = defaultdict(set)
        for name, parent in pairs:
            self.parents[name].add(parent)
        self.holders = {name for _name, parent in pairs for name in PATH.split(parent)}

    def lineage(self, parent: str) -> list[str]:
        """What a place with this parent lies in, the widest first."""
        names = PATH.split(parent) if parent else []
        while names and len(names) <= len(HOLDERS) and (above := self.parents.get(names[0], {""})) != {""}:
            if len(above) > 1:
                fix = _("Several places are called “%(name)s”. Write the parent as “Building > %(name)s”.")
                raise ValidationError(fix % {"name": names[0]})
            names = PATH.split(min(above)) + names
        return names

    def with_roles(self, names: list[str]) -> Names:
        """A name that does not say what it is, such as "Oak School", is the next narrower kind of place."""
        said = [part.role if (part := self.part(name)) and part.role in HOLDERS else None for name in names]
        has_area = len(said) > 1 and said[1] in (None, Role.BUILDING)
        roles: list[Role] = []
        for role in said:
            left = HOLDERS[HOLDERS.index(roles[-1]) + 1 :] if roles else HOLDERS[0 if has_area else 1 :]
            if not left:
                raise ValidationError(
                    _("It lies too deep: at most in an area, a building, an entrance and a floor.")
                )
            roles.append(role if role in left and (roles or not has_area) else left[0])
        return dict(zip(roles, names, strict=True))
