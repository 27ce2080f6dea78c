from collections.abc import Iterable

from django.utils.translation import pgettext_lazy

LABELS = {
    "plumbing": pgettext_lazy("category", "Plumbing"),
    "electrical": pgettext_lazy("category", "Electrical"),
    "heating": pgettext_lazy("category", "Heating and cooling"),
    "appliances": pgettext_lazy("category", "Appliances"),
    "lift": pgettext_lazy("category", "Lifts"),
    "doors": pgettext_lazy("category", "Doors and windows"),
    "security": pgettext_lazy("category", "Security"),
    "building": pgettext_lazy("category", "Building fabric"),
    "furniture": pgettext_lazy("category", "Furniture"),
    "grounds": pgettext_lazy("category", "Grounds"),
    "pests": pgettext_lazy("category", "Pests"),
    "it": pgettext_lazy("category", "Network and IT"),
    "accounts": pgettext_lazy("category", "Accounts and software"),
    "safety": pgettext_lazy("category", "Safety"),
    "cleaning": pgettext_lazy("category", "Cleaning"),
    "nuisance": pgettext_lazy("category", "Nuisance"),
    "service": pgettext_lazy("category", "Service"),
    "other": pgettext_lazy("category", "Other"),
}


def category_label(category: str) -> str:
    """A site's own category is shown as the site wrote it."""
    return str(LABELS.get(category, category))


def category_choices(categories: Iterable[str]) -> list[tuple[str, str]]:
    return [(category, category_label(category)) for category in sorted(set(categories))]
