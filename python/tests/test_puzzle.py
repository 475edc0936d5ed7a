import pickle
from dataclasses import replace
from pathlib import Path

import pytest

import hoopsnake
from hoopsnake import Clue, InputError, Marks, Puzzle

SMALL = "https://puzz.link/p?mashu/3/3/i02"
RING = [(0, 0), (0, 1), (0, 2), (1, 2), (2, 2), (2, 1), (2, 0), (1, 0)]
LAKE = "3 5\n1 1 3 3\n1\n2 2\n1 1 3"


@pytest.mark.parametrize("genre", hoopsnake.GENRES)
def test_every_genre_answers_as_the_program_does(genre, program):
    made = hoopsnake.generate(genre, (5, 6), seed=4)
    [theirs] = program("generate", genre, "5x6", "--seed", 4)
    assert made.puzzle.to_link() == theirs["url"]
    assert list(made.solution.right) == theirs["solution"]["right"]
    paths = theirs["solution"].get("paths") or [theirs["solution"]["path"]]
    assert [list(map(list, path)) for path in made.solution.paths()] == paths

    puzzle = Puzzle.parse(theirs["url"])
    assert puzzle == made.puzzle == Puzzle.parse(puzzle.to_text())
    assert (puzzle.genre, puzzle.size, puzzle.count()) == (genre, (5, 6), 1)
    assert puzzle.solve().solution == puzzle.deduce() == made.solution
    assert list(puzzle.solutions()) == puzzle.sample() == [made.solution]
    assert puzzle.check(made.solution).status == "correct"
    assert puzzle.grade() == puzzle.audit().grade == made.grade
    assert 1 <= made.grade.score == theirs["score"] <= 5

    [walk] = program("hint", theirs["url"], "--all")
    assert [hint.text for hint in puzzle.hints()] == [hint["text"] for hint in walk["hints"]]


def test_an_error_has_the_programs_message_and_place(program):
    text = "masyu\n2 2\nb.\n.q"
    Path("bad.txt").write_text(text)
    with pytest.raises(InputError) as caught:
        Puzzle.parse(text)
    assert program("solve", "bad.txt")[0]["error"] == f"bad.txt: {caught.value}"
    assert (caught.value.line, caught.value.column) == (4, 2)


def test_marks_are_judged():
    puzzle = Puzzle.parse(SMALL)
    assert puzzle.check(puzzle.marks.with_path([*RING, RING[0]])).status == "correct"
    assert puzzle.check(puzzle.marks.with_path(RING[:3])).status == "unfinished"
    wrong = puzzle.marks.with_path([(0, 1), (1, 1)])
    assert puzzle.check(wrong).status == "wrong"
    assert [fault.place for fault in puzzle.hints(wrong).mistakes] == [(0, 1)]
    with pytest.raises(InputError, match="line to 2,2"):
        puzzle.hint(wrong)


def test_marks_that_do_not_fit_are_refused():
    puzzle = Puzzle.parse(SMALL)
    for make in [
        lambda: puzzle.marks.with_path([(0, 0), (1, 1)]),
        lambda: puzzle.marks.with_path([(0, 2), (0, 3)]),
        lambda: puzzle.marks.with_shading([(1, 1)]),
        lambda: puzzle.check(hoopsnake.Lines("4x4").sample()[0]),
    ]:
        with pytest.raises(InputError):
            make()


def test_marks_keep_the_lines_that_the_library_gave_them():
    puzzle = Puzzle.parse(SMALL)
    solution = puzzle.solve().solution
    rows = {"right": solution.right, "down": solution.down}
    backwards = Marks._of(rows | {"path": tuple(RING[::-1])}, puzzle)
    for marks in [backwards, pickle.loads(pickle.dumps(backwards)), puzzle.check(backwards).marks]:
        assert (marks, marks.path(), marks.paths()) == (solution, RING[::-1], (RING[::-1],))
    halves = Marks._of(rows | {"paths": (tuple(RING[:4]), tuple(RING[4:]))}, puzzle)
    assert (halves.path(), halves.paths()) == (RING[:4], (RING[:4], RING[4:]))


def test_other_marks_find_their_line_from_their_rows():
    puzzle = Puzzle.parse(SMALL)
    solution = puzzle.solve().solution
    assert Marks(solution.right, solution.down, None, puzzle).paths() == (RING,)
    assert replace(solution, right=("11", "00", "00"), down=("000", "000")).path() == RING[:3]
    assert (puzzle.marks.path(), puzzle.marks.paths()) == ([], ())


def test_a_clue_has_its_place():
    assert Puzzle.parse(SMALL).clues[1] == Clue(
        "the black pearl at 3,3", "black pearl", 2, 2, None, None
    )
    margins = [clue for clue in Puzzle.parse(LAKE).clues if clue.number == 3]
    assert [(clue.row, clue.col, clue.edge) for clue in margins] == [(None, 2, None)]
    on_edge = Clue._of({"text": "a dot", "kind": "dot", "cell": (0, 1), "edge": "down"})
    assert (on_edge.row, on_edge.col, on_edge.side, on_edge.edge) == (0, 1, None, "down")


def test_hints_lead_to_the_solution():
    puzzle = hoopsnake.generate("masyu", "6x6", seed=1).puzzle
    marks = puzzle.marks
    while hint := puzzle.hint(marks):
        marks = hint.after
    assert marks.path() == puzzle.solve().solution.path()


def test_an_audits_claims_hold():
    audit = Puzzle.parse("masyu\n4 4\nb...\n....\n....\n....").audit()
    assert (audit.status, audit.count) == ("multiple", audit.puzzle.count())
    assert not audit.forced.is_complete
    assert audit.suggestions
    assert all(each.puzzle.count() == each.count for each in audit.suggestions)

    audit = Puzzle.parse("masyu\n3 3\nbw.\n...\n..b").audit()
    assert audit.redundant
    assert all(audit.puzzle.without([clue]).count() == 1 for clue in audit.redundant)

    audit = Puzzle.parse("masyu\n3 3\nb..\n.b.\n...").audit()
    assert [(clue.row, clue.col) for clue in audit.conflict] == [(1, 1)]


def test_a_warning_names_the_callers_line():
    for read in [Puzzle.parse, hoopsnake.count]:
        with pytest.warns(hoopsnake.InputWarning, match="ends early") as caught:
            read(SMALL[:-2])
        assert [warning.filename for warning in caught] == [__file__]


def test_penpa_links_are_the_programs(program):
    puzzle = Puzzle.parse(SMALL)
    assert puzzle.to_penpa() == program("convert", SMALL, "--to", "penpa")[0]["url"]
    assert puzzle.to_penpa_edit() == program("convert", SMALL, "--to", "penpa-edit")[0]["url"]
    assert "m=solve" in puzzle.to_penpa()
    assert "&a=" in puzzle.to_penpa()
    with pytest.warns(hoopsnake.InputWarning, match="no answer check"):
        assert "&a=" not in puzzle.without(puzzle.clues).to_penpa()


def test_a_batch_file_is_read_whole():
    Path("batch.txt").write_text(f"# Mine\n{SMALL}\n\n{SMALL}\n", "utf-8-sig", newline="\r\n")
    assert Puzzle.read_all("batch.txt") == [Puzzle.parse(SMALL)] * 2


def test_s52_gives_the_snake_and_the_output_file():
    answer = hoopsnake.s52.solve(LAKE, head=1)
    assert answer.snake == ((0, 0), (0, 1), (0, 2), (1, 2), (2, 2))
    assert answer.output == "  1  2  3\n     #  4\n        5\n"
    assert hoopsnake.s52.solve(LAKE.replace("1 1 3\n", "").replace("3 5", "3 7")).snake is None
