import pytest
from receipt import render


@pytest.mark.parametrize("width", [12, 31, 80])
def test_every_line_is_as_wide(basket, width):
    assert [len(line) for line in render(basket, width).splitlines()] == [width] * 4


def test_no_items():
    assert render([], width=11).splitlines()[-1] == "TOTAL  0.00"
