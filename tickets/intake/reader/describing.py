"""A report in the sender's own words."""

from collections.abc import Sequence

from tickets.intake.reader.clauses import Clause, Parse
from tickets.intake.reader.privacy import redact

LOOSE_ENDS = " \n,，、;；:：-"


def describe(parse: Parse, clauses: Sequence[Clause]) -> str:
    """Whole, but for phone numbers and door codes."""
    return redact("".join(parse.text.as_written(each.start, each.end) for each in clauses).strip(LOOSE_ENDS))
