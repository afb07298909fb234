"""The format has two languages for ever, however many the library comes to speak."""

import subprocess
import sys

#: A third language, in which every phrase is a word that stored records are free to use.
WITH_A_THIRD = """
from truc import _languages

_languages.LANGUAGES += ("de",)
two_languages = _languages.Phrases.__getitem__


def three_languages(phrases, lang):
    if lang != "de":
        return two_languages(phrases, lang)
    return _languages.Language("de", dict.fromkeys(two_languages(phrases, "en").table, "Ort"))


_languages.Phrases.__getitem__ = three_languages

import truc
from truc import record, text

assert text.LANGUAGES == ("en", "fr", "de")
game = record.read('[Format "1"]\\n[Ort "Niort"]\\n[Ort0 "Hall"]\\n[Dealer "0"]')
assert (dict(game.headers), game.names) == ({"Ort": "Niort", "Ort0": "Hall"}, (None, None))
assert record.write(game, "de") == record.write(game, "en")
assert record.read('Ort\\n[Dealer "0"]\\nRound 1\\n1 truc (Ort)').rounds[0].actions
assert text.parse("Ort", truc.view(truc.new_game(dealer=0), 0)) == truc.Deal(0)
"""


def test_a_third_language_is_spoken_but_changes_no_record():
    done = subprocess.run([sys.executable, "-c", WITH_A_THIRD], capture_output=True, check=False)
    assert done.returncode == 0, done.stderr.decode()
