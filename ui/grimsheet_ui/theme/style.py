"""The style sheet. Widgets opt in through their `role` property, and take the accent of the game around them."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QApplication, QWidget

from grimsheet_ui.theme.colors import ACCENTS, Colors, blend, palette, system_is_dark
from grimsheet_ui.theme.fonts import BODY_PIXELS, SANS, SERIF, load_fonts, sans
from grimsheet_ui.theme.icons import icon_path

THEMES = ("system", "light", "dark")
# Windows and macOS give these a system font of their own.
_OWN_FONT = "QMenuBar, QMenu, QAbstractItemView, QHeaderView, QMessageBox, QStatusBar, QTabBar, QToolButton, QToolTip"
_FIELDS = ("QLineEdit", "QPlainTextEdit", "QSpinBox", "QComboBox")


def apply_theme(theme: str = "system") -> None:
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    dark = theme == "dark" or (theme != "light" and system_is_dark())
    sheet = _base_rules(palette(dark), dark) + _accent_rules("", palette(dark))
    sheet += "".join(_accent_rules(f'[accent="{accent}"]', palette(dark, accent)) for accent in ACCENTS)
    if sheet != app.styleSheet():
        load_fonts()
        # On macOS, Tab would pass over buttons, check boxes and drop-downs.
        app.styleHints().setTabFocusBehavior(Qt.TabFocusBehavior.TabFocusAllControls)
        app.setFont(sans())
        app.setPalette(_palette(palette(dark)))
        app.setStyleSheet(sheet)


def set_accent(root: QWidget, game: str) -> None:
    """Gives a widget, and all that it holds, that game's accent."""
    root.setProperty("accent", game)
    for widget in (root, *root.findChildren(QWidget)):
        widget.style().unpolish(widget)
        widget.style().polish(widget)


def _palette(c: Colors) -> QPalette:
    role = QPalette.ColorRole
    made = QPalette(QColor(c.card), QColor(c.window))
    for color, roles in (
        (c.ink, (role.WindowText, role.Text, role.ButtonText, role.ToolTipText, role.HighlightedText)),
        (c.card, (role.Base, role.ToolTipBase)),
        (c.window, (role.AlternateBase,)),
        (c.muted, (role.PlaceholderText,)),
        (c.soft, (role.Highlight,)),
        (c.accent, (role.Accent, role.Link)),
    ):
        for color_role in roles:
            made.setColor(color_role, QColor(color))
    for color_role in (role.WindowText, role.Text, role.ButtonText):
        made.setColor(QPalette.ColorGroup.Disabled, color_role, QColor(c.edge))
    return made


def _url(name: str) -> str:
    return f'url("{icon_path(name).as_posix()}")'


def _base_rules(c: Colors, dark: bool) -> str:
    return f"""
    {_OWN_FONT} {{ font-family: "{SANS}"; font-size: {BODY_PIXELS}px; }}
    [role="panel"], QMenuBar, QStatusBar {{ background: {c.panel}; }}
    [role="card"] {{ background: {c.card}; border: 1px solid {c.line}; border-radius: 8px; }}
    [role="alert"] {{ background: {c.bad_soft}; border: 1px solid {c.bad}; border-radius: 8px; }}
    [result] {{ background: {c.window}; border: 1px solid {c.edge}; border-radius: 8px; }}
    [result="good"] {{ background: {c.good_soft}; border-color: {c.good}; }}
    [result="bad"] {{ background: {c.bad_soft}; border-color: {c.bad}; }}
    QDialog {{ background: {c.window}; border: 1px solid {c.edge}; }}
    QDialogButtonBox {{ dialogbuttonbox-buttons-have-icons: 0; }}
    QDialog[role="popup"] {{ background: {c.card}; }}
    QLabel[role="title"] {{ font: bold 28px "{SERIF}"; }}
    QLabel[role="heading"] {{ font: bold 18px "{SERIF}"; }}
    QLabel[role="strong"] {{ font-weight: bold; }}
    QLabel[role="muted"], QStatusBar, QStatusBar QLabel {{ color: {c.muted}; font-size: 13px; }}
    QLabel[role="bad"] {{ color: {c.bad}; }}
    QStatusBar::item {{ border: none; }}
    QToolTip {{ background: {c.card}; color: {c.ink}; border: 1px solid {c.edge}; padding: 4px; }}
    QMenuBar::item {{ padding: 4px 10px; background: transparent; }}
    QMenu {{ background: {c.card}; border: 1px solid {c.edge}; padding: 4px; }}
    QMenu::item {{ padding: 6px 24px 6px 12px; border-radius: 4px; }}
    QMenu::item:disabled {{ color: {c.edge}; }}
    QMenu::separator {{ height: 1px; background: {c.line}; margin: 4px 8px; }}

    QPushButton, QToolButton {{ background: {c.card}; border: 1px solid {c.edge}; border-radius: 6px; outline: none; }}
    QPushButton {{ padding: 6px 12px; }}
    QToolButton {{ padding: 5px; }}
    QPushButton[role="quiet"], QToolButton {{ background: transparent; border-color: transparent; }}
    QPushButton:disabled {{ color: {c.edge}; border-color: {c.line}; }}
    QPushButton[role="quiet"]:disabled {{ border-color: transparent; }}
    QToolButton::menu-indicator {{ image: none; }}
    QLineEdit QToolButton, QTabBar QToolButton {{ padding: 0; }}
    QTabBar QToolButton {{ background: {c.card}; }}

    {", ".join(_FIELDS)} {{ background: {c.card}; border: 1px solid {c.edge}; border-radius: 6px; padding: 5px 6px; }}
    QSpinBox {{ padding-top: 3px; padding-bottom: 4px; }}  /* Qt makes it 3 px taller than the others */
    QSpinBox:disabled, QComboBox:disabled, QLineEdit:disabled {{ border-color: {c.line}; }}
    QAbstractItemView QLineEdit, QAbstractItemView QSpinBox, QAbstractItemView QComboBox {{ padding: 1px 4px; }}
    QSpinBox QLineEdit, QComboBox QLineEdit {{ border: none; padding: 0; }}
    QLineEdit[role="name"] {{ font: bold 28px "{SERIF}"; background: transparent;
        border-color: transparent; padding: 0 2px; }}
    QLineEdit[role="name"]:hover {{ border-color: {c.line}; }}
    QComboBox {{ combobox-popup: 0; }}
    QComboBox::drop-down, QSpinBox::up-button, QSpinBox::down-button {{ border: none; width: 22px; }}
    QComboBox::down-arrow, QSpinBox::down-arrow {{ image: {_url("down")}; width: 12px; height: 12px; }}
    QSpinBox::up-arrow {{ image: {_url("up")}; width: 12px; height: 12px; }}
    QCheckBox, QRadioButton {{ spacing: 8px; outline: none; }}
    QCheckBox::indicator, QRadioButton::indicator, QAbstractItemView::indicator {{
        width: 15px; height: 15px; border: 1px solid {c.edge}; border-radius: 4px; background: {c.card}; }}
    QRadioButton::indicator {{ border-radius: 8px; }}
    QCheckBox::indicator:checked, QRadioButton::indicator:checked, QAbstractItemView::indicator:checked {{
        image: {_url("tick-dark" if dark else "tick-light")}; }}

    QScrollArea, QListView, QTableView, QTreeView, QHeaderView {{
        background: transparent; border: none; outline: none; }}
    QComboBox QAbstractItemView {{ background: {c.card}; border: 1px solid {c.edge}; }}
    QComboBox QAbstractItemView::item {{ padding: 4px; }}
    QTableView::item {{ border-bottom: 1px solid {c.line}; padding: 4px; }}
    QHeaderView::section {{ background: transparent; color: {c.muted}; font-size: 12px; padding: 4px 7px;
        border: none; border-bottom: 1px solid {c.edge}; }}
    QTabWidget::pane {{ border: none; border-top: 1px solid {c.line}; }}
    QTabBar {{ outline: none; qproperty-drawBase: 0; }}
    QTabBar::tab {{ padding: 8px 12px; color: {c.muted}; border-bottom: 3px solid transparent; font-size: 15px; }}
    QTabBar[role="pages"]::tab {{ margin: 6px 4px 6px 0; padding: 2px 12px; font-size: 13px;
        border: 1px solid transparent; border-radius: 10px; }}
    QTabBar::tab:hover, QTabBar::tab:selected {{ color: {c.ink}; }}
    QProgressBar {{ background: {c.line}; border: none; border-radius: 4px; max-height: 8px;
        qproperty-textVisible: 0; }}
    QProgressBar::chunk {{ border-radius: 4px; }}
    QAbstractScrollArea::corner {{ background: transparent; border: none; }}
    QScrollBar {{ background: transparent; width: 10px; height: 10px; }}
    QScrollBar::handle {{ background: {c.edge}; border-radius: 3px; margin: 2px; min-height: 24px; min-width: 6px; }}
    QScrollArea > QWidget > QScrollBar:vertical {{ width: 14px; margin-left: 4px; }}
    QScrollBar::handle:horizontal {{ min-width: 24px; min-height: 6px; }}
    QScrollBar::add-line, QScrollBar::sub-line {{ width: 0; height: 0; }}
    QScrollBar::add-page, QScrollBar::sub-page {{ background: transparent; }}
    """


def _accent_rules(within: str, c: Colors) -> str:
    def on(*selectors: str) -> str:
        return ", ".join(f"{within} {selector}" for selector in selectors)

    boxes = ("QCheckBox::indicator", "QRadioButton::indicator")
    return f"""
    {on('QLabel[role="accent"]')} {{ color: {c.accent}; font-weight: bold; }}
    {on('[role="glow"]')} {{ background: {c.soft}; border: 1px solid {c.accent}; border-radius: 8px; }}
    {on("QPushButton:hover", "QToolButton:hover", "QPushButton:checked")},
    {on("QMenu::item:selected", "QMenuBar::item:selected")} {{ background: {c.soft}; color: {c.ink}; }}
    {on("QPushButton:checked", *(f"{field}:focus" for field in _FIELDS), 'QLineEdit[role="name"]:focus')}
        {{ border-color: {c.accent}; }}
    {on("QTabBar::tab:selected:focus")} {{ background: {c.soft}; }}
    {on(*_FIELDS)} {{ selection-background-color: {c.accent}; selection-color: {c.on_accent}; }}
    {on('QPushButton[role="primary"]:enabled')}
        {{ background: {c.accent}; border-color: {c.accent}; color: {c.on_accent}; }}
    {on('QPushButton[role="primary"]:enabled:hover')} {{ background: {blend(c.accent, c.ink, 0.25)}; }}
    {on("QPushButton:enabled:focus", "QPushButton[role]:enabled:focus", "QToolButton:enabled:focus")}
        {{ border: 2px solid {c.ink}; }}
    {on("QPushButton:focus")} {{ padding: 5px 10px; }}
    {on("QToolButton:focus")} {{ padding: 4px; }}
    {on('QPushButton[role="primary"]:enabled:focus')} {{ border: 3px solid {c.ink}; padding: 4px 9px; }}
    {on(*(f"{box}:checked" for box in (*boxes, "QAbstractItemView::indicator")), "QProgressBar::chunk")}
        {{ background: {c.accent}; border-color: {c.accent}; }}
    {on("QCheckBox:focus", "QRadioButton:focus")} {{ color: {c.accent}; }}
    {on("QTabBar::tab:selected")} {{ border-bottom-color: {c.accent}; }}
    {on('QTabBar[role="pages"]::tab:selected')} {{ background: {c.soft}; border-color: {c.soft}; }}
    {on('QTabBar[role="pages"]::tab:selected:focus')} {{ border-color: {c.accent}; }}
    {on("QTableView::item:selected", "QListView::item:selected", "QTreeView::item:selected")}
        {{ background: {c.soft}; color: {c.ink}; }}
    {on("QTableView::item:focus")} {{ border-bottom-color: {c.accent}; }}
    """
