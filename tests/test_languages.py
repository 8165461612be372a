"""Text in a visitor's language, and the catalogues that it comes from."""

import re
from fractions import Fraction
from functools import cache, partial
from pathlib import Path

import pytest
from babel.messages import Catalog
from babel.messages.pofile import read_po

import pacenote
from pacenote.core.chance import percent
from pacenote.core.errors import BadInput
from pacenote.core.language import Language, cached_per_language, speaking, tr, tr_n, translated
from pacenote.core.options import list_options
from pacenote.core.wording import listed, ordinal
from pacenote.files import catalogues
from pacenote.files.messages import faults, marked_in
from pacenote.files.plugins import installed_game
from pacenote.kit.times import clock
from pacenote.kit.web.templating import environment
from pacenote.web.languages import wanted_code
from tests.hosts import HOSTILE
from tests.languages import french, plain_words, pseudo
from tests.plugins import installed

PACKAGE = Path(pacenote.__file__).parent
OTHERS = catalogues.language_codes()[1:]


@pytest.mark.slow
@pytest.mark.parametrize("code", OTHERS)
def test_no_translation_is_missing_or_stale(code):
    with (PACKAGE / "locale" / f"{code}.po").open("rb") as file:
        assert list(faults(read_po(file, abort_invalid=True), marked_in(PACKAGE))) == []


@pytest.mark.parametrize("code", OTHERS)
@pytest.mark.parametrize(
    "rules", sorted(PACKAGE.glob("games/*/ui/rules.md")), ids=lambda p: p.parts[-3]
)
def test_translated_rules_keep_every_chapter_ruling_and_figure(code, rules):
    def skeleton(path):
        text = path.read_text("utf-8")
        parts = re.findall(r'^#+ |^\||<mark>|class="ours"|\[R\b', text, re.MULTILINE)
        return parts, set(re.findall(r"\d+", re.sub(r"(?<=\d)[,\s](?=\d{3}\b)", "", text)))

    parts, figures = skeleton(rules)
    own_parts, own_figures = skeleton(rules.with_name(f"rules.{code}.md"))
    assert own_parts == parts
    assert own_figures >= figures


def one_message(english, translation=None, **more):
    made = Catalog("fr")
    made.add(english, translation, **more)
    return made


@pytest.mark.parametrize(
    ("catalogue", "said"),
    [
        (Catalog("fr"), "is not translated"),
        (one_message("<b>{name}</b> spins.", ""), "is not translated"),
        (one_message("<b>{name}</b> spins.", "<b>{name}</b>", flags=["fuzzy"]), "fuzzy"),
        (one_message("<b>{name}</b> spins.", "<b>{nom}</b> tourne."), "must keep"),
        (one_message("<b>{name}</b> spins.", "<b>{name</b> tourne."), "must keep"),
        (one_message("<b>{name}</b> spins.", "<b>{name} tourne."), "must keep"),
        (one_message("<b>{name}</b> spins.", '<b>{name}</b> "tourne".'), "must keep"),
        (one_message("{name} span.", "{name} tourna."), "no longer used"),
    ],
)
def test_each_kind_of_fault_is_found(catalogue, said):
    assert said in " ".join(faults(catalogue, one_message("<b>{name}</b> spins.")))


def test_messages_are_found_in_every_kind_of_file(tmp_path):
    (tmp_path / "courses").mkdir()
    for name, text in {
        "a.py": 'tr("A {b}", b=tr_n("{n} b", "{n} bs", 2)), tr_as("verb", "C"), tr_later("D")',
        "b.html": '{{ tr("E") }} {% if tr_n("F", "Fs", n) %}{% endif %}',
        "c.js": 'say(tr("G", { h: 1 }), `${trN("H", "Hs", n)}`);',
        "courses/d.toml": 'name = "no"\ndescription = "I"',
        "e.toml": '# Translate: ask\n[[each]]\nask = ["J"]\ndescription = "no"',
    }.items():
        (tmp_path / name).write_text(text)
    assert {(each.context, each.id) for each in marked_in(tmp_path) if each.id} == {
        *((None, each) for each in ("A {b}", ("{n} b", "{n} bs"), "D", "E", ("F", "Fs"), "I", "J")),
        ("verb", "C"),
        ("script", "G"),
        ("script", ("H", "Hs")),
    }


@pytest.mark.parametrize(("name", "text"), [("a.py", 'tr(f"{x}")'), ("a.html", "{{ tr(name) }}")])
def test_text_that_is_not_literal_is_refused(tmp_path, name, text):
    (tmp_path / name).write_text(f"\n{text}")
    with pytest.raises(BadInput, match=f"{name}, line 2: tr is not given literal text"):
        marked_in(tmp_path)


def test_numbers_and_plurals_are_local():
    def written():
        figures = percent(Fraction(1, 8)), clock(64.5), tr("{x:,.1f}", x=1234.5)
        return *figures, listed([ordinal(1), ordinal(2), ordinal(21)])

    assert written() == ("12.5%", "1:04.50", "1,234.5", "1st, 2nd and 21st")
    with french():
        assert written() == ("12,5\xa0%", "1:04,50", "1\u202f234,5", "1er, 2e et 21e")
        plural = catalogues.language_named("fr").plural
    with speaking(Language("fr", {("", "{n} flat"): ("{n} plat", "{n} plats")}, plural)):
        assert [tr_n("{n} flat", "{n} flats", n) for n in range(3)] == [
            "0 plat",
            "1 plat",
            "2 plats",
        ]
    assert tr_n("{n} flat", "{n} flats", 0) == "0 flats"


def test_a_name_stays_text_in_a_translated_template():
    template = environment().from_string('{{ tr("<b>{name}</b>", name=n) }} {{ n | translated }}')
    with french():
        html = template.render(n=f"{HOSTILE} {{n}}")
    assert (html.count("<"), html.count("{n}")) == (2, 2)


def test_the_pseudo_language_shows_what_was_never_translated():
    with speaking(pseudo()):
        assert plain_words(f"{tr('Rules')} {tr('Never marked')} Ann", ["Ann"]) == [
            "Never",
            "marked",
        ]


@pytest.mark.parametrize("name", sorted(it.parts[-3] for it in PACKAGE.glob("games/*/ui/rules.md")))
def test_every_option_and_choice_is_marked(name):
    options = list_options(type(installed_game(name).options({})))
    texts = [text for it in options for text in (it.label, it.help, *it.choice_labels.values())]
    with speaking(pseudo()):
        assert plain_words(" ".join(map(translated, texts))) == []


@pytest.mark.parametrize(
    ("chosen", "accepted", "code"),
    [
        ("", "", "en"),
        ("", "fr-CA,fr;q=0.9,en;q=0.8", "fr"),
        ("", "de-CH, FR;q=0.8, en;q=0.5", "fr"),
        ("", "en-GB,fr;q=0.9", "en"),
        ("en", "fr", "en"),
        ("../fr", "*", "en"),
    ],
)
def test_the_switch_comes_before_the_browsers_languages(chosen, accepted, code):
    assert wanted_code(chosen, accepted) == code


def test_no_cache_gives_one_language_for_another(host):
    word = partial(translated, "Rules")
    kept = cached_per_language(4)(word)

    def asked():
        shared = host.jobs.ask(("shared",), word, str, worded=False)
        return kept(), host.jobs.ask(("own",), word, str).wait(), shared.wait()

    with french():
        assert asked() == ("Règles", "Règles", "Rules")
    assert asked() == ("Rules", "Rules", "Rules")


def test_a_game_from_another_package_brings_its_own_catalogue(tmp_path, monkeypatch):
    (package := tmp_path / "sprint").mkdir()
    (package / "__init__.py").write_text(
        "import dataclasses\nfrom tests import pig\n"
        "class Sty(pig.GAME.course_type, frozen=True): pass\n"
        "GAME = dataclasses.replace(pig.GAME, name='sprint', course_type=Sty)\n"
    )
    (package / "locale").mkdir()
    (package / "locale" / "fr.po").write_text(
        'msgid ""\nmsgstr "Plural-Forms: nplurals=3; plural=n < 2 ? 0 : n % 1000000 ? 2 : 1;"\n\n'
        'msgid "Oink"\nmsgstr "Groin"\n\nmsgid "Rules"\nmsgstr "Lois"\n\n'
        'msgid "{n} pig"\nmsgid_plural "{n} pigs"\n'
        'msgstr[0] "{n} porc"\nmsgstr[1] "{n} de porcs"\nmsgstr[2] "{n} porcs"\n'
    )
    monkeypatch.syspath_prepend(tmp_path)
    afresh = cache(catalogues.language_named.__wrapped__)
    with installed(sprint="sprint:GAME"), speaking(afresh("fr")):
        assert (tr("Oink"), tr("Rules")) == ("Groin", "Règles")
        # Its header is as `translate` writes one, with a form for millions that Pacenote's lacks.
        assert [tr_n("{n} pig", "{n} pigs", n) for n in (1, 2)] == ["1 porc", "2 porcs"]
