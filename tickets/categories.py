from django.utils.translation import pgettext_lazy

LABELS = {
    "other": pgettext_lazy("category", "Other"),
}


def category_label(category: str) -> str:
    """A site's own category is shown as the site wrote it."""
    return str(LABELS.get(category, category))
