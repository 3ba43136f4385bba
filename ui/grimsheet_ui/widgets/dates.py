"""Dates and times as the window shows them."""

from datetime import datetime

from PySide6.QtCore import QDateTime, QLocale


def when(at: datetime) -> str:
    """Formats a moment in the user's time zone and locale."""
    local, locale = QDateTime.fromSecsSinceEpoch(int(at.timestamp())), QLocale()
    return locale.toString(local, f"d MMM yyyy, {locale.timeFormat(QLocale.FormatType.ShortFormat)}")
