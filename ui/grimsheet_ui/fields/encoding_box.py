"""The list of encodings in an import's preview."""

from grimsheet.spreadsheets.encodings import ENCODINGS, encoding_label
from grimsheet_ui.widgets.controls import ComboBox


class EncodingBox(ComboBox):
    def __init__(self, used: str) -> None:
        """`used` is the encoding that the file was read in."""
        super().__init__("Encoding", {name: encoding_label(name) for name in (*ENCODINGS, used) if name})
        self.choose(used)
        self.setToolTip("The file is not Unicode. If letters look wrong, choose another encoding.")
