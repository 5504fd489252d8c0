# Wrong on purpose: it never answers with less than 0.
import sys

numbers = [int(word) for word in sys.stdin.read().split()]
print(max(0, *numbers) if numbers else "none")
