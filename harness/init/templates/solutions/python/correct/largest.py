import sys

numbers = [int(word) for word in sys.stdin.read().split()]
print(max(numbers) if numbers else "none")
