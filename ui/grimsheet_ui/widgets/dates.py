"""Wording that the recovery dialogs share."""

from datetime import datetime

from PySide6.QtCore import QDateTime, QLocale


def when(at: datetime) -> str:
    """In the user's time zone and manner."""
    local, locale = QDateTime.fromSecsSinceEpoch(int(at.timestamp())), QLocale()
    return locale.toString(local, f"d MMM yyyy, {locale.timeFormat(QLocale.FormatType.ShortFormat)}")
