import unittest

from receipt import total


class TotalTest(unittest.TestCase):
    def test_without_tax(self):
        self.assertEqual(total([(2, "apple", 50), (1, "bread", 235)]), 335)

    def test_half_a_cent(self):
        self.assertEqual(total([(1, "tea", 10)], tax=5), 11)

    def test_tax_is_on_the_sum(self):
        self.assertEqual(total([(1, "tea", 4), (1, "egg", 4)], tax=10), 9)
