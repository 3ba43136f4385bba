import pytest
from PySide6.QtWidgets import QLineEdit

from grimsheet_ui.theme.colors import ACCENTS, is_dark, palette
from grimsheet_ui.widgets.controls import ComboBox


def contrast(one, other):
    """As WCAG 2 defines it."""

    def luminance(color):
        channels = [int(color[at : at + 2], 16) / 255 for at in (1, 3, 5)]
        red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels)
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue

    darker, lighter = sorted(map(luminance, (one, other)))
    return (lighter + 0.05) / (darker + 0.05)


@pytest.mark.parametrize("dark", [False, True])
@pytest.mark.parametrize("accent", ACCENTS)
def test_all_text_is_readable_on_all_backgrounds(dark, accent):
    c = palette(dark, accent)
    texts = c.ink, c.muted, c.accent, c.good, c.bad
    grounds = c.window, c.panel, c.card, c.soft, c.good_soft, c.bad_soft
    pairs = [(c.on_accent, c.accent)] + [(text, ground) for text in texts for ground in grounds]
    assert [pair for pair in pairs if contrast(*pair) < 4.5] == []


def test_a_chosen_theme_is_remembered(user):
    assert not is_dark()
    user.menu("Dark theme")
    user.restart()
    assert is_dark()
    assert user.frame.grab().toImage().pixelColor(4, 400).lightness() < 40


def test_the_number_box_of_make_copies_is_as_tall_as_a_drop_down(user):
    user.have({"game": "demons-of-light", "name": "A ghoul with a long name " * 4})
    user.menu("Make copies…")
    spin, drop_down = user.find("How many copies"), ComboBox("Way", {1: "Raise by"}, user.front)
    assert spin.height() == spin.sizeHint().height() == drop_down.sizeHint().height()
    assert spin.findChild(QLineEdit).height() >= spin.fontMetrics().height()
