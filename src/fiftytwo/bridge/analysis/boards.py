"""Solving boards: their tables and par, and the review of their play."""

from collections.abc import Generator, Iterable, Sized
from contextlib import closing
from dataclasses import replace
from functools import partial

from fiftytwo.arguments import checked
from fiftytwo.bridge.board import Board, Comment, as_boards
from fiftytwo.bridge.contract import Contract
from fiftytwo.bridge.deal import Deal
from fiftytwo.bridge.formats.printed import wording
from fiftytwo.bridge.solver.checkpoints import analyse_as_job
from fiftytwo.bridge.solver.tables import solved_boards
from fiftytwo.jobs.cluster import Client
from fiftytwo.jobs.executor import Executor, JobLike
from fiftytwo.progress import OnProgress, Stop


@checked
def analyse_boards(
    boards: Iterable[Board | Deal],
    *,
    review: bool | Contract = False,
    annotate: bool = False,
    threads: int | None = None,
    job: JobLike = None,
    client: Client = None,
    progress: OnProgress | None = None,
    stop: Stop | None = None,
) -> Generator[Board, None, None]:
    """The boards in turn, with `tricks` and `par` worked out afresh.

    `review` also reviews the play: in each board's own contract if True, or in the one given.
    `annotate` adds that review as commentary, which more formats can hold. The rest are as for
    `Dealing`.
    """
    executor = Executor(threads, job, client, progress, stop)
    total, review = len(boards) if isinstance(boards, Sized) else None, review or annotate

    def one_by_one() -> Generator[list[Board], None, None]:
        given, solve = (
            executor.checking(as_boards(boards)),
            partial(solved_boards, executor, review),
        )
        kept = executor.checkpoints
        with closing(
            analyse_as_job(given, review, solve, kept) if kept else solve(given)
        ) as solved:
            for done, board in enumerate(solved, 1):
                yield [_annotated(board) if annotate else board]
                executor.report(done, total)

    return executor.batched(Board, one_by_one())


def _annotated(board: Board) -> Board:
    if not (review := board.review):
        return board
    summary = [wording.review_heading(review, board.vulnerability), *wording.lead_lines(review)]
    mark = wording.REVIEW_MARK
    comments = [each for each in board.commentary if not each.text.startswith(mark)]
    comments.append(Comment(mark + ". ".join(summary) + "."))
    for card, remark in wording.remarks_on_play(review):
        comments.append(Comment(f"{mark}{remark}.", "Play", board.play.index(card) + 1))
    return replace(board, commentary=tuple(comments))
