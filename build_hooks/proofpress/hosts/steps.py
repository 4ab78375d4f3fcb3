"""The steps that every host takes before it reads the pages, and after."""

from collections.abc import Callable, Collection

from proofpress.document.document import Edition
from proofpress.errors import ProofpressError
from proofpress.records.masking import with_secrets_masked
from proofpress.records.result import Results
from proofpress.reports import problems
from proofpress.running.runner import Runner


def measure(
    runner: Runner, wait: Callable[[], Results], rehearse: Callable[[Edition], None]
) -> Results:
    """Waits for the proofs, rehearses the claims, and measures again where a timing one failed."""
    rehearsal = Edition(runner.project, wait())
    if problems.may_be_measured_again(rehearsal):
        rehearse(rehearsal)
    results = rehearsal.results
    if names := problems.worth_measuring_again(rehearsal):
        runner.remeasure(names)
        results = wait()
    return with_secrets_masked(runner.project, results)


def failures(runner: Runner, edition: Edition) -> list[str]:
    return [*runner.plan.problems, *problems.failures(edition)]


def stop_at_failures(runner: Runner, edition: Edition, only: Collection[str] | None = None) -> None:
    """`only` has the paths of the pages whose failures count."""
    if only is None:
        stop_at(failures(runner, edition))
    else:
        pages = (page for page in edition.documents if page.path in only)
        notes = (str(note) for page in pages for note in problems.on_page(edition, page))
        stop_at([*runner.plan.problems, *dict.fromkeys(notes)])


def stop_at(found: list[str]) -> None:
    if found:
        count = f"{len(found)} problems" if len(found) > 1 else "a problem"
        raise ProofpressError(f"found {count}:\n\n" + "\n\n".join(found) + "\n")
