"""The header above a character's tabs: portrait, name and level."""

from pathlib import Path
from typing import Any

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPainterPath, QPaintEvent, QPixmap
from PySide6.QtWidgets import QAbstractButton, QMenu, QWidget

from grimsheet.core.model.portrait import Portrait
from grimsheet.core.sheets.sheet import UNSPENT, Sheet
from grimsheet.files.portraits import read_portrait
from grimsheet.text.errors import GrimsheetError
from grimsheet.text.words import dotted
from grimsheet_ui.fields.controls import edit_button, line_field, live_label
from grimsheet_ui.fields.whose import npc_type_field, whose_field
from grimsheet_ui.state.binding import CharacterBinding, NamedEdit
from grimsheet_ui.theme.colors import colors_of
from grimsheet_ui.theme.icons import draw_icon
from grimsheet_ui.widgets import ask
from grimsheet_ui.widgets.controls import button, tool
from grimsheet_ui.widgets.layout import STRETCH, column, panel, row
from grimsheet_ui.widgets.lists import draw_box
from grimsheet_ui.widgets.text import brief, tip

PICTURES = (".png", ".jpg", ".jpeg", ".webp", ".gif", ".bmp", ".tif", ".tiff")


class PortraitButton(QAbstractButton):
    def __init__(self, binding: CharacterBinding) -> None:
        super().__init__()
        self._binding = binding
        self._portrait: Portrait | None = None
        self._pixmap = QPixmap()
        self.setFixedSize(72, 72)
        self.setAccessibleName("Portrait")
        self.setToolTip("Choose a portrait, or drop a picture on the window")
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.menu = QMenu(self)
        self.menu.addAction("Choose another picture…", self._choose)
        self.menu.addAction(
            "Remove the portrait",
            lambda: binding.apply("Remove the portrait", lambda character: character.but(portrait=None)),
        )
        self.clicked.connect(self._clicked)
        binding.watch(self._show)

    def take(self, path: Path) -> None:
        try:
            portrait = read_portrait(path)
        except GrimsheetError as error:
            self._binding.editor.refused.emit(str(error))
        else:
            self._binding.apply("Set the portrait", lambda character: character.but(portrait=portrait))

    def _clicked(self) -> None:
        if self._portrait:
            self.menu.popup(self.mapToGlobal(self.rect().bottomLeft()))
        else:
            self._choose()

    def _choose(self) -> None:
        kinds = f"Pictures ({' '.join('*' + suffix for suffix in PICTURES)})"
        for path in ask.open_paths(self, "Choose a portrait", kinds, many=False):
            self.take(path)

    def _show(self, sheet: Sheet) -> None:
        if sheet.character.portrait != self._portrait:
            self._portrait, self._pixmap = sheet.character.portrait, QPixmap()
            if self._portrait:
                self._pixmap.loadFromData(self._portrait.data)
                fill = Qt.AspectRatioMode.KeepAspectRatioByExpanding
                self._pixmap = self._pixmap.scaled(self.size() * 2, fill, Qt.TransformationMode.SmoothTransformation)
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        colors, box = colors_of(self), self.rect()
        with QPainter(self) as painter:
            draw_box(painter, box, colors.soft)
            if self._pixmap.isNull():
                draw_icon(painter, "person", box.adjusted(12, 12, -12, -12), colors.accent)
            else:
                outline, side = QPainterPath(), min(self._pixmap.width(), self._pixmap.height())
                outline.addRoundedRect(QRectF(box), 6, 6)
                painter.setClipPath(outline)
                painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
                # Crop from the top, where a tall picture has its face.
                painter.drawPixmap(QRectF(box), self._pixmap, QRectF((self._pixmap.width() - side) / 2, 0, side, side))
            draw_box(painter, box, None, colors.accent if self.underMouse() or self.hasFocus() else colors.line)


class Header(QWidget):
    def __init__(self, binding: CharacterBinding) -> None:
        super().__init__()
        self._binding = binding
        self.portrait = PortraitButton(binding)
        self.name = line_field(
            binding,
            "name",
            lambda character: character.name,
            lambda character, text: character.but(name=text),
            "Name your character",
        )
        self.name.setProperty("role", "name")
        about = live_label(binding, lambda sheet: dotted(sheet.game.title, brief(sheet.summary, 90)), "accent")
        about.setIndent(5)
        down = edit_button(binding, tool("minus", "Level down"), lambda: self._to_level(-1))
        up = edit_button(binding, tool("plus", "Level up"), lambda: self._to_level(1))
        shown = live_label(binding, lambda sheet: " ".join(sheet.standing), "heading", wrap=False)
        shown.setMinimumWidth(72)
        shown.setMargin(4)
        shown.setAlignment(Qt.AlignmentFlag.AlignCenter)
        level = column(STRETCH, panel(row(down, shown, up, gap=4, margin=4), "card"), STRETCH)
        self.finish = button("Finish for me…", picture="dice", role="quiet")
        self.finish.setToolTip(tip("Shows how the open choices could be filled. What you chose stays."))
        self.whose = whose_field(binding)
        named = column(STRETCH, self.name, about, STRETCH, gap=2)
        self.setLayout(row(self.portrait, (named, 1), self.finish, self.whose, npc_type_field(binding), level, gap=12))
        binding.watch(self._offer_finish)
        self._level_tools = down, up
        binding.watch(self._offer_levels)
        self.setFixedHeight(80)

    def _offer_levels(self, sheet: Sheet) -> None:
        for level_tool in self._level_tools:
            level_tool.setVisible(sheet.has_level)

    def _offer_finish(self, sheet: Sheet) -> None:
        unfinished = any(problem.code == UNSPENT for problem in sheet.problems)
        if not unfinished and self.window().focusWidget() is self.finish:
            self.portrait.setFocus()  # Qt would move the focus to Level down, where a stray key would change the level
        self.finish.setVisible(unfinished)

    def _to_level(self, by: int) -> NamedEdit[Any] | None:
        level = self._binding.character.level + by
        if level not in self._binding.character.levels:
            return None
        return f"Go to level {level}", lambda character: character.but(level=level)
