from importlib import import_module
from pathlib import Path
from string import Formatter

import pytest

import truc
from truc import svg, text
from truc._languages import LANGUAGES, Phrases

PACKAGE = Path(truc.__file__).parent
SPEAKERS = sorted(
    ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(".__init__")
    for path in PACKAGE.rglob("*.py")
    if "Phrases(" in path.read_text("utf-8") and path.stem != "_languages"
)


def fields(language):
    return {
        key: {part[1] for part in Formatter().parse(phrase)} - {None}
        for key, phrase in language.table.items()
    }


def test_the_library_s_tables_are_found():
    assert {"text", "svg"} <= {module.split(".")[1] for module in SPEAKERS}


@pytest.mark.parametrize("module", SPEAKERS)
def test_the_languages_have_the_same_phrases_with_the_same_fields(module):
    found = [each for each in vars(import_module(module)).values() if isinstance(each, Phrases)]
    assert found, "keep a Phrases at the top level of its module"
    for phrases in found:
        for lang in LANGUAGES:
            assert fields(phrases[lang]) == fields(phrases["en"])


def test_a_field_is_put_in_as_it_is():
    phrases = Phrases(en={"hi": "Hi {key}!"}, fr={"hi": "Salut {key}~!"})
    assert phrases["fr"]("hi", key="~{x}") == "Salut ~{x}\N{NO-BREAK SPACE}!"


@pytest.mark.parametrize("tag", ["fr-CA", "fr-ca", "FR", "fr_BE", "fr-Latn-FR", "en-GB", "en-001"])
def test_a_tag_with_a_region_speaks_its_language(tag):
    lang, seen = tag[:2].lower(), truc.view(truc.new_game(), 0)
    assert text.describe(seen, tag) == text.describe(seen, lang)
    assert svg.view(seen, lang=tag) == svg.view(seen, lang=lang)


@pytest.mark.parametrize("tag", ["de", "de-FR", "french", "fr-", "", 'fr-"><b', "fr-CA,en"])
def test_an_unknown_language_is_refused(tag):
    with pytest.raises(truc.TrucError, match="'en' or 'fr', not "):
        Phrases(en={}, fr={})[tag]


def test_a_language_is_a_text():
    with pytest.raises(TypeError):
        Phrases(en={}, fr={})[None]
