"""Finding installed fonts for the letters that matplotlib's own font lacks."""

from contextlib import suppress

from matplotlib import font_manager
from matplotlib.figure import Figure
from matplotlib.ft2font import FT2Font
from matplotlib.text import Text

from wordtree.errors import InputError


def choose_fonts(figure: Figure) -> None:
    """Give the figure's text fonts that have all its letters, or refuse to draw it."""
    texts = figure.findobj(Text)
    letters = {letter for text in texts for letter in text.get_text() if not letter.isspace()}
    default = font_manager.findfont(font_manager.FontProperties())
    if not (lacking := letters - _letters_in(default, letters)):
        return
    texts = [text for text in texts if not lacking.isdisjoint(text.get_text())]
    families = [font_manager.get_font(default).family_name]
    has = {path: _letters_in(path, lacking) for path in sorted(font_manager.findSystemFonts())}
    while lacking:
        best = max(has, key=lambda path: len(has[path] & lacking), default=None)
        if not (best and has[best] & lacking):
            raise InputError(
                f"can't draw it: no installed font has the letter {min(lacking)}. "
                "Install one for this alphabet, such as Noto Sans"
            )
        font_manager.fontManager.addfont(best)  # Its list of fonts may be older than this font.
        families.append(font_manager.get_font(best).family_name)
        lacking -= has[best]
    for text in texts:
        text.set(fontfamily=families, fontweight="normal")  # Such a font may have no bold.


def _letters_in(path: str, letters: set[str]) -> set[str]:
    # It can't open every font, such as one of coloured emoji.
    with suppress(OSError, RuntimeError):
        font = FT2Font(path)
        return {letter for letter in letters if font.get_char_index(ord(letter))}
    return set()
