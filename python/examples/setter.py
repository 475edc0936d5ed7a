"""A setter mends a draft: adds clues until it is unique, then drops those that it does not need."""

from pathlib import Path

from hoopsnake import Puzzle

draft = Puzzle.parse("""masyu
6 6
..w...
......
w..b..
......
....w.
b.....""")

while (audit := draft.audit()).status == "multiple":
    best = audit.suggestions[0]
    print(f"{audit.count} solutions; adding {best.clue} leaves {best.count}")
    draft = best.puzzle

puzzle = draft.without(audit.removable)
print(puzzle.to_link(), puzzle.grade())
print("A first hint:", puzzle.hint())
Path("puzzle.svg").write_text(puzzle.svg())
