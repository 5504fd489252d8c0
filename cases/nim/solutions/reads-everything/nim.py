import sys

lines = sys.stdin.readlines()


def ask(prompt, most):
    while True:
        try:
            number = int(lines.pop(0))
        except ValueError:
            continue
        except IndexError:
            sys.exit(1)
        if 1 <= number <= most:
            return number


left = ask("Matches:", 40)
while True:
    left -= ask("You take:", min(3, left))
    if left == 0:
        print("You win.")
        break
    mine = left % 4 or 1
    left -= mine
    print(f"I take {mine}, which leaves {left}.")
    if left == 0:
        print("I win.")
        break
