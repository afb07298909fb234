import pytest
from attrs import fields

import truc
from truc import text


@pytest.mark.parametrize("lang", text.LANGUAGES)
@pytest.mark.parametrize("option", fields(truc.Rules), ids=lambda option: option.name)
def test_every_house_rule_shows(option, lang):
    choices = option.metadata["choices"][:9]
    tables = [truc.Rules(**{"players": 4, option.name: choice}) for choice in choices]
    assert len({text.summary(rules, lang) for rules in tables}) == len(choices)


@pytest.mark.parametrize(
    ("rules", "sentence"),
    [
        ({}, "strongest first: 7 8 A K Q J 10 9."),
        ({}, "accepts, the round is played for one long."),
        ({}, "gives up, the caller's side gains one small."),
        ({}, "3 smalls make one long, and it takes 7 longs"),
        ({}, "with 6 longs and 2 smalls is in fortial"),
        ({"longs_to_win": 1, "smalls_per_long": 2}, "with one small is in fortial"),
        ({"longs_to_win": 1, "truc_keeps_smalls": True}, "the winners of a Truc keep theirs"),
        ({"lead_after_rotten": "last_top"}, "last played its strongest rank leads"),
        ({"players": 4, "answer_order": "caller"}, "from the caller's left"),
        ({"rotten_goes_to": "next"}, "goes to the side that takes the next one"),
        ({"fortial": False}, "There is no fortial"),
        ({"declarations": "truc"}, "It counts as a call of Truc."),
    ],
)
def test_what_it_says(rules, sentence):
    assert sentence in text.summary(truc.Rules(**rules))


def test_it_leaves_out_what_the_table_does_not_play():
    assert "in fortial" not in text.summary(truc.Rules(fortial=False))
    assert text.summary(truc.Rules(answer_order="caller")) == text.summary(truc.Rules())


def test_french_cards_have_french_letters():
    assert "8 7 A R D V 10 9" in text.summary(truc.Rules(top_rank="8"), "fr")


@pytest.mark.parametrize("lang", text.LANGUAGES)
def test_a_form_has_every_house_rule_and_a_label_for_each_choice(lang):
    options = text.options(lang)
    assert len({option.title for option in options}) == len(options)
    for option, rule in zip(options, fields(truc.Rules), strict=True):
        assert (option.name, [*option.choices]) == (rule.name, [*rule.metadata["choices"]])
        assert len(set(option.choices.values())) == len(option.choices)


@pytest.mark.parametrize("lang", text.LANGUAGES)
def test_each_house_rule_that_differs_has_a_line_in_the_words_of_the_form(lang):
    for option in text.options(lang):
        for value, label in option.choices.items():
            rules = truc.Rules(**{option.name: value})
            lines = [line.replace("\xa0:", ":") for line in text.house_rules(rules, lang)]
            expected = f"{option.title}: {label}".replace("\xa0:", ":")
            assert lines == ([] if rules == truc.Rules() else [expected])
