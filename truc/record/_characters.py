"""Text as it looks, and text in quotes, which is kept to the letter."""

import re
import unicodedata
from types import MappingProxyType

#: Joiners are kept after a letter or an emoji that may need one.
_INVISIBLE = re.compile(
    r"[\xad\u061c\u180e\u200b\u200e\u200f\u202a-\u202e\u2060-\u206f\ufeff]"
    r"|(?<![^\0-\x7f])[\u200c\u200d]++"
)
#: A word processor's are characters of a symbol font: private ones, or a letter before a tab.
_BULLET = r"[*•·∙‣⁃◦▪●○■□◆❖▸►➢➤→✓✔>+—–\uf000-\uf0ff-]|[o§Øü]\t"
#: Bullets, numbers of a list, and what cannot be seen.
MARGIN = re.compile(rf"^(?:[\s\u200c\u200d]|{_BULLET}|[0-9]{{1,3}}[.)]\s|{_INVISIBLE.pattern})*+")
#: A pattern for what ``quoted`` gives. Its one group is for ``unescaped``.
QUOTED = r'"((?:[^"\\]|\\.)*+)"'
_ESCAPES = MappingProxyType({'"': '"', "\\": "\\", "n": "\n", "r": "\r", "t": "\t"})
_ESCAPED = MappingProxyType({letter: f"\\{code}" for code, letter in _ESCAPES.items()})
_ESCAPE = re.compile(r'\\(["\\nrt]|u[0-9a-fA-F]{4}|U00(?:0[0-9a-fA-F]|10)[0-9a-fA-F]{4})')


def visible(text: str) -> str:
    """The text as it looks: with no direction marks, and each accent joined to its letter."""
    if text.isascii():
        return text.strip()
    return unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).strip()


def tidy(text: str) -> str:
    """The visible text, with single spaces."""
    return " ".join(visible(text).split())


def quoted(text: str) -> str:
    def code(letter: str) -> str:
        return f"\\u{ord(letter):04x}" if ord(letter) <= 0xFFFF else f"\\U{ord(letter):08x}"

    return '"' + "".join(_ESCAPED.get(c) or (c if c.isprintable() else code(c)) for c in text) + '"'


def unescaped(text: str) -> str:
    return _ESCAPE.sub(lambda found: _ESCAPES.get(found[1]) or chr(int(found[1][1:], 16)), text)
