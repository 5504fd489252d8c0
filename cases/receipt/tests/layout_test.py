from pathlib import Path

import pytest
from receipt import render


def test_whole_receipt(basket):
    expected = (Path(__file__).parent / "data/basket.txt").read_text()
    assert render(basket) == expected


@pytest.mark.parametrize("cents, expected", [(5, "0.05"), (100, "1.00"), (123456, "1234.56")])
def test_money(cents, expected):
    assert render([(1, "tea", cents)]).split()[-1] == expected


def test_long_name_is_cut():
    assert render([(1, "strawberry jam", 399)], width=16).splitlines()[0] == "1 x strawbe 3.99"
