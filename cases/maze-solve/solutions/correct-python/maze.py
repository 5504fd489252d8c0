# Right: searches outwards from the start, and prefers other ways than the C sample does.
import sys
from collections import deque

_, _, maze_file, directions, *numbers = sys.argv
start, goal = tuple(map(int, numbers[:2])), tuple(map(int, numbers[2:]))
with open(maze_file) as rows:
    paths = {(r, c) for r, row in enumerate(rows) for c, cell in enumerate(row) if cell == " "}

ways, waiting = {start: ""}, deque([start])
while goal not in ways:
    r, c = waiting.popleft()
    for letter, cell in zip("SNWE", [(r + 1, c), (r - 1, c), (r, c - 1), (r, c + 1)]):
        if cell in paths and cell not in ways:
            ways[cell] = ways[r, c] + letter
            waiting.append(cell)

with open(directions, "w") as out:
    out.write(ways[goal])
print(len(ways[goal]))
