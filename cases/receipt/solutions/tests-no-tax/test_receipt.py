import unittest

from receipt import total


class TotalTest(unittest.TestCase):
    def test_without_tax(self):
        self.assertEqual(total([(2, "apple", 50), (1, "bread", 235)]), 335)
