import math

import pytest

from quoth.select.logistic import fit_choices


def test_a_yes_or_no_outcome_gets_its_log_odds():
    choices = [[([1], outcome), ([0], not outcome)] for outcome in [True] * 300 + [False] * 100]
    assert fit_choices(choices) == pytest.approx([math.log(3)], abs=0.01)


def test_perfectly_separable_choices_get_finite_weights():
    telling, constant = fit_choices([[([1, 500], True), ([0, 500], False), ([-2, 500], False)]] * 3)
    assert 1 < telling < 10
    assert constant == pytest.approx(0, abs=1e-6)
