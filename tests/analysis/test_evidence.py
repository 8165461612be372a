from collections import Counter
from fractions import Fraction
from math import comb

import pytest
import scipy  # Its `stats` takes a second to load, so that waits until a test uses it.

from pacenote.analysis.evidence import allowing_for_many, mean, quantile, rate, surprise


def chance_of(hits, tries, p):
    return comb(tries, hits) * p**hits * (1 - p) ** (tries - hits)


@pytest.mark.parametrize("tries", [1, 7, 60])
@pytest.mark.parametrize("p", [0.02, 1 / 3, 0.5, 0.9])
def test_intervals_and_tests_keep_their_promise_at_any_size(tries, p):
    falls = [(hits, chance_of(hits, tries, p)) for hits in range(tries + 1)]
    assert sum(c for h, c in falls if rate(h, tries).low <= p <= rate(h, tries).high) >= 0.95
    assert sum(c for h, c in falls if surprise(h, tries, p) < 0.05) <= 0.05


def test_they_are_no_wider_than_they_must_be():
    known = scipy.stats.binomtest(62, 100)
    assert (rate(62, 100).low, rate(62, 100).high) == pytest.approx(known.proportion_ci())
    assert surprise(62, 100, Fraction(1, 2)) == pytest.approx(known.pvalue)


def test_a_mean_is_students():
    values = [3, -1, 4, 1, 5, 9, 2]
    found, p = mean(len(values), Fraction(sum(values)), sum(v * v for v in values))
    known = scipy.stats.ttest_1samp(values, 0)
    assert (found.low, found.high, p) == pytest.approx((*known.confidence_interval(), known.pvalue))


def test_holms_adjustment_keeps_the_order_given():
    assert allowing_for_many([0.04, 0.01, 0.03, 0.9]) == pytest.approx([0.09, 0.04, 0.09, 0.9])


def test_quantiles():
    counts = Counter({5: 1, 1: 8, 9: 1})
    assert [quantile(counts, share) for share in (0.1, 0.8, 0.9, 1)] == [1, 1, 5, 9]
