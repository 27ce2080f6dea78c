import re

from tests.support.site import ROOT

PAGES = [*ROOT.glob("*.md"), *(ROOT / "docs").rglob("*.md")]


def anchors_in(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_leads_somewhere():
    broken = []
    for page in PAGES:
        for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
            target = page.parent / path if path else page
            if not target.exists() or (anchor and anchor not in anchors_in(target)):
                broken.append(f"{page.name}: {path}#{anchor}")

    assert broken == []


def test_every_source_path_that_the_manual_names_exists():
    named = r"`((?:agents|bots|common|config|tickets|topics|tests)/[\w/.-]*(?:\.\w+|/))`"
    paths = {path for page in PAGES for path in re.findall(named, page.read_text("utf-8"))}

    assert {path for path in paths if not (ROOT / path).exists()} == set()
