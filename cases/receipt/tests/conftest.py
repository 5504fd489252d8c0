import pytest


@pytest.fixture
def basket():
    return [(2, "green apple", 50), (1, "bread", 235)]
