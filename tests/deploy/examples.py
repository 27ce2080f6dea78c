from tests.support.site import ROOT


def adapted(path, changes):
    """An example's text, changed as whoever installs it would."""
    text = (ROOT / path).read_text()
    for old, new in changes.items():
        assert old in text, old
        text = text.replace(old, str(new))
    return text
