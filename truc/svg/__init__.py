"""Pictures of a card, a hand, a score, a view and a game's chances, as SVG.

Each function returns a ``str`` that holds one ``<svg>`` element, to save as a file or to put
in a page. In Jupyter it shows itself. A picture has no id, style sheet or script, so any
number can share a page, and it describes itself to a screen reader in the language asked for.

Cards are paths alone, so any loader draws them whole. A score, a view and a chart also have
``<text>``, which pygame's loader drops: there, draw the cards and write the words yourself.

>>> from truc import svg
>>> svg.card("7H")
'<svg xmlns="http://www.w3.org/2000/svg" ...</svg>'
"""

from truc.svg._cards import card, hand
from truc.svg._chart import chart
from truc.svg._score import score
from truc.svg._table import view

__all__ = ["card", "chart", "hand", "score", "view"]
