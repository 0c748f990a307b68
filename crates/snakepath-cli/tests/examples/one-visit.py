"""A solution to POJ 1324 with a common fault, for docs/contests.md: it visits each cell only once."""

import sys
from collections import deque

Cell = tuple[int, int]


def fewest_moves(rows: int, cols: int, snake: tuple[Cell, ...], stones: set[Cell]) -> int:
    queue, seen = deque([(snake, 0)]), {snake[0]}
    while queue:
        body, moves = queue.popleft()
        row, col = body[0]
        if (row, col) == (1, 1):
            return moves
        for head in (row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1):
            is_inside = 1 <= head[0] <= rows and 1 <= head[1] <= cols
            if is_inside and head not in stones and head not in body and head not in seen:
                seen.add(head)
                queue.append(((head, *body[:-1]), moves + 1))
    return -1


def main() -> None:
    numbers = map(int, sys.stdin.read().split())
    case = 0
    while rows := next(numbers, 0):
        cols, length = next(numbers), next(numbers)
        snake = tuple((next(numbers), next(numbers)) for _ in range(length))
        stones = {(next(numbers), next(numbers)) for _ in range(next(numbers))}
        case += 1
        print(f"Case {case}: {fewest_moves(rows, cols, snake, stones)}")


main()
