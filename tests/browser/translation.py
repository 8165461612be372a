"""Checks of a page in the pseudo-language. Use the fixture `pseudo`, and `locale="fr-FR"`."""

from babel import Locale

from pacenote.kit.registry import all_games
from tests.languages import plain_words

_TEXTS = """() => {
  const texts = [document.title];
  const spared = (each) => each.closest("script, style, noscript, textarea, code, kbd, [translate=no], [lang=en]");
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) if (!spared(walker.currentNode.parentElement)) texts.push(walker.currentNode.data);
  for (const name of ["aria-label", "aria-description", "title", "alt", "placeholder", "data-confirm", "data-why"])
    for (const each of document.body.querySelectorAll(`[${name}]`)) if (!spared(each)) texts.push(each.getAttribute(name));
  return texts;
}"""  # noqa: E501

# Text may scroll, or end in an ellipsis. It may not be cut off, or spill out of a control.
_CLIPPED = """() => [...document.querySelectorAll("body :not(svg, svg *, option, input, textarea, select)")].filter((each) => {
  const style = getComputedStyle(each);
  const words = [...each.childNodes].some((node) => node.nodeType === 3 && node.data.trim());
  const boxed = ["hidden", "clip"].includes(style.overflowX) || each.matches("button, .button, th, summary");
  return (words || each.matches("button, .button")) && boxed && style.textOverflow !== "ellipsis" && each.clientWidth > 1
    && style.clipPath !== "inset(50%)"
    && each.checkVisibility() && each.scrollWidth > each.clientWidth + 2;
}).map((each) => each.outerHTML.slice(0, 160))"""  # noqa: E501

_FRENCH = Locale("fr")
_DATES = [
    name.rstrip(".")
    for names in (_FRENCH.months, _FRENCH.days)
    for width in ("wide", "abbreviated")
    for name in names["format"][width].values()
]


def assert_translated(page, *names):
    """Only these names, the games' and the dates are in plain letters, and nothing is clipped."""
    games = [(game.title, game.designer, *game.bot_names) for game in all_games()]
    known = {"Pacenote", "UTC", *_DATES, *names, *(name for each in games for name in each)} - {""}
    left = {text.strip() for text in page.evaluate(_TEXTS) if plain_words(text, known)}
    assert left == set(), (page.url, left)
    assert (clipped := page.evaluate(_CLIPPED)) == [], (page.url, clipped)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), page.url
