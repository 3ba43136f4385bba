"""Redraws docs/images/sheet-GAME.png: page one of each game's first example. Needs poppler's pdftoppm.

Run it with the project's Python: .venv/bin/python packaging/sheet_pictures.py
"""

import io
import subprocess
from pathlib import Path

from PIL import Image, ImageOps

from grimsheet.files.characters import examples
from grimsheet.files.printouts import make_pdf
from grimsheet.games import GAMES
from grimsheet.printing.options import PrintOptions

IMAGES = Path(__file__).resolve().parents[1] / "docs" / "images"
WIDTH = 1100


def picture(pdf: bytes) -> Image.Image:
    # Drawn large and scaled down, since poppler snaps thin lines to whole pixels.
    command = ["pdftoppm", "-gray", "-singlefile", "-scale-to-x", str(3 * WIDTH), "-scale-to-y", "-1", "-"]
    page = Image.open(io.BytesIO(subprocess.run(command, input=pdf, check=True, capture_output=True).stdout))
    return ImageOps.expand(page.reduce(3), 1, fill=200)


def main() -> None:
    IMAGES.mkdir(parents=True, exist_ok=True)
    for key, game in GAMES.items():
        if characters := examples(game):
            path = IMAGES / f"sheet-{key}.png"
            picture(make_pdf(characters[:1], PrintOptions()).data).save(path, optimize=True)
            print(path)


if __name__ == "__main__":
    main()
