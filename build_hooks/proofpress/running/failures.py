"""Messages for the failures that a script does not raise itself."""

from proofpress.errors import ProofpressError
from proofpress.project.project import Project
from proofpress.project.script import Script
from proofpress.records.own_inputs import own_inputs
from proofpress.running.job import ProofFailedError


def as_failure(project: Project, script: Script, error: BaseException) -> ProofFailedError:
    """Any error, as a failure of that proof which stands until its inputs change."""
    if isinstance(error, ProofFailedError) and error.inputs:
        return error
    message = str(error)
    if not isinstance(error, ProofpressError):
        cause = message or type(error).__name__
        message = f"{project.label(script)} could not be run: {cause}."
        if isinstance(error, OSError):
            message += " Free some space or mend the permissions."
    return ProofFailedError(message, own_inputs(script))


def never_settles(project: Project, script: Script, change: str, tries: int) -> str:
    """The message for a proof whose result was out of date each time that it arrived."""
    return (
        f"{project.label(script)} has no current result: {tries} times in a row, something "
        f"that it uses changed during the build. The last time, {change}. Stop what writes there "
        "while the site builds. If another proof does, list that one in `after`; if this one "
        "does, have it write beside its script or in a folder from `tempfile`."
    )
