from typing import Annotated, Literal

import pytest
from msgspec import Meta, Struct

from pacenote.core.errors import BadInput
from pacenote.core.game import NoOptions
from pacenote.core.options import list_options, read_settings, read_value, write_value


class Options(Struct, frozen=True):
    fog: Annotated[bool, Meta(title="Fog", description="Hides the road.")] = False
    sky: Annotated[
        Literal["wet", "dry"], Meta(title="Sky", extra={"labels": {"wet": "Pouring"}})
    ] = "dry"
    laps: Annotated[int, Meta(title="Laps")] = 3


def test_options_carry_what_a_form_needs():
    fog, sky, laps = list_options(Options)
    assert (fog.label, fog.help, fog.switch) == ("Fog", "Hides the road.", True)
    assert (set(sky.choices), sky.default) == ({"wet", "dry"}, "dry")
    assert sky.choice_labels == {"wet": "Pouring", "dry": "Dry"}
    assert [option.house_rule for option in (fog, sky, laps)] == [False, False, True]


@pytest.mark.parametrize("value", [True, 3, "dry", [1, 2], [[4, 1], [2, 2]], {"a": 1, "b": 2}])
def test_a_written_value_reads_back(value):
    assert read_value(write_value(value)) == value


def test_settings_as_people_type_them():
    typed = ["Time-Attack = false", "cards=1,2", "deck.flat=0", "deck.dirt=1", "a=1", "a=2"]
    assert read_settings(NoOptions, typed) == {
        "time_attack": False,
        "cards": [1, 2],
        "deck": {"flat": 0, "dirt": 1},
        "a": 2,
    }


@pytest.mark.parametrize("text", ["[" * 5000, "1" * 5000, "1 b = 2"], ids=len)
def test_what_is_not_one_value_stays_text(text):
    assert read_value(text.replace(" b", "\nb")) == text


@pytest.mark.parametrize("setting", ["fog", "=1", ""])
def test_a_setting_needs_a_key_and_a_value(setting):
    with pytest.raises(BadInput, match="key=value"):
        read_settings(NoOptions, [setting])
