"""Characters that look right and are not. YAML stumbles over them further on, or for another reason."""

import re

TYPOS = {
    r"^ *\t|^[ -]*\w+:\t": "a tab; use spaces",
    r"^ *[\u3000\xa0]|^[ -]*\w+:[\u3000\xa0]": "a full-width or no-break space; use plain spaces",
    r"(^|[{,])[ -]*[a-z_]+：": "a full-width colon; type : and a space",
    r"^[ -]*[a-z_]+: *(【|｛|\{.*，\s*[a-z_]+:)": "a full-width bracket or comma; type [ ] { } or ,",
}


def likely_typo(text: str) -> str:
    """For a file that was refused. Inside a text these characters are fine, so they refuse none."""
    for number, line in enumerate(text.splitlines(), 1):
        for pattern, advice in TYPOS.items():
            if re.search(pattern, line[:200]):
                return f"\nLine {number} has {advice}."
    return ""
