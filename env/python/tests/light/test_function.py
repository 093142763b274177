import numpy as np
import pytest

from skirmish_gym._function import FunctionAgent, Rows

OBS = np.zeros((2, 3), np.float32)
MASK = np.array([[True, False, True], [True, True, False]])
ROWS = Rows(np.array([7, 9]), np.array([0, 1]), np.array([True, False]))


def test_rows_go_only_to_a_function_that_names_them():
    assert FunctionAgent(lambda obs, mask: [2, 1])(OBS, MASK, ROWS).tolist() == [2, 1]
    assert FunctionAgent(lambda obs, mask, rows: rows.seat)(OBS, MASK, ROWS).tolist() == [0, 1]


def test_rows_made_by_hand_have_luck_of_their_own():
    assert ROWS.luck.dtype == np.uint64
    assert len(set(ROWS.luck)) == 2


def lifts_the_mask(obs, mask):
    mask[:] = True
    return [1, 1]


@pytest.mark.parametrize(
    ("function", "message"),
    [
        (lambda obs, mask: None, "not NoneType"),
        (lambda obs, mask: [0.0, 0.0], "not float64"),
        (lambda obs, mask: (np.zeros(2, int), None), "not a tuple of unlike parts"),
        (lambda obs, mask: [[0], [0]], r"as shape \(2,\), not shape \(2, 1\)"),
        (lambda obs, mask: [0, 2], r"action 2 in row 1 \(game 9\).* allows \[0, 1\]"),
        (lambda obs, mask: [-1, 0], "action -1 in row 0"),
        (lambda obs, mask: [0, 1 << 32], "action 4294967296 in row 1"),
        (lifts_the_mask, "agent lifts_the_mask chose action 1 in row 0"),
    ],
)
def test_a_wrong_answer_is_named(function, message):
    with pytest.raises((TypeError, ValueError), match=message):
        FunctionAgent(function)(OBS, MASK, ROWS)
