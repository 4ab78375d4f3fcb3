"""Words the failures of proofs that are no fault of their scripts."""

from proofpress.errors import ProofpressError
from proofpress.project.project import Project
from proofpress.project.script import Script
from proofpress.running.job import ProofFailedError


def as_failure(project: Project, script: Script, error: BaseException) -> ProofFailedError:
    """Any error, as a failure of that proof which stands until its inputs change."""
    if isinstance(error, ProofFailedError) and error.inputs:
        return error
    message = str(error)
    if not isinstance(error, ProofpressError):
        cause = message or type(error).__name__
        message = f"{project.shown(script.path)} could not be run: {cause}."
        if isinstance(error, OSError):
            message += " Free some space or mend the permissions."
    return ProofFailedError(message, {f"file:{script.path}": script.digest})
