"""A sequence hunter counts the loops on a family of shapes, and finds the recurrence of a strip."""

import hoopsnake


def diamond(n: int) -> set[tuple[int, int]]:
    """The Aztec diamond of order n."""
    side = range(2 * n)
    return {(r, c) for r in side for c in side if abs(r - n + 0.5) + abs(c - n + 0.5) <= n}


for n in range(1, 8):
    print(n, hoopsnake.count(diamond(n)))

tours = hoopsnake.Strip(4, hamiltonian=True)
print(tours.counts(10))
print(tours.recurrence())
