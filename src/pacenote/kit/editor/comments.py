"""Putting back the comments that stood in something that a change wrote anew."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import accumulate

from pacenote.files.lines import TOKEN


def restored(before: str, after: str) -> str:
    """`after`, with each comment that it lacks on a line of its own, where the change begins."""
    had = list(_comments(before))
    lost = Counter(words for _, words in had) - Counter(words for _, words in _comments(after))
    if not lost:
        return after
    old, new = before.split("\n"), after.split("\n")
    quoted = {line for top, text in _tokens(after) for line in _further_lines(top, text)}
    for tag, first, end, line, _ in reversed(SequenceMatcher(None, old, new).get_opcodes()):
        homeless = []
        for number, words in had if tag != "equal" else ():
            if first <= number < end and lost[words]:
                lost[words] -= 1
                homeless.append(words)
        while line in quoted:
            line -= 1
        beside = new[line] if line < len(new) else ""
        new[line:line] = [beside.removesuffix(beside.lstrip()) + words for words in homeless]
    return "\n".join(new)


def _tokens(text: str) -> Iterator[tuple[int, str]]:
    """The comments and the strings, each with its line, from 0."""
    ends = list(accumulate(len(line) + 1 for line in text.split("\n")))
    for token in TOKEN.finditer(text):
        if token[0][0] in "#\"'":
            yield bisect_right(ends, token.start()), token[0]


def _comments(text: str) -> Iterator[tuple[int, str]]:
    return ((line, words.rstrip()) for line, words in _tokens(text) if words[0] == "#")


def _further_lines(top: int, token: str) -> range:
    """Those inside a long string, where a comment would be text."""
    return range(top + 1, top + 1 + token.count("\n"))
