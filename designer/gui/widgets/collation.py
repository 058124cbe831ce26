"""The order in which names are listed."""

from functools import cache

from PySide6.QtCore import QCollator, QCollatorSortKey, QLocale


def natural_key(name: str) -> QCollatorSortKey:
    """Returns a sort key in the order of the user's language, with numbers by value: Éclair, Guard 2, Guard 10."""
    return _collator(QLocale().name()).sortKey(name)


@cache
def _collator(locale_name: str) -> QCollator:
    """Returns the default locale's collator. The name only keys the cache."""
    locale = QLocale().collation()
    if locale.language() == QLocale.Language.C:
        # The C locale only compares character codes.
        locale = QLocale(QLocale.Language.English)
    collator = QCollator(locale)
    collator.setNumericMode(True)
    return collator
