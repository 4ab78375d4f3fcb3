"""A proof's own inputs: its source, and how it is started.

They are judged by the script as a plan read it, which is the one that pages list, not by the disk.
"""

from proofpress.project.files import digest_of
from proofpress.project.headers import without_header
from proofpress.project.script import Script
from proofpress.records.kinds import Kind


def own_inputs(script: Script) -> dict[str, str]:
    """Those that every record of this script has, each with its state."""
    if script.variant and not script.entry:  # one more value in its header changes no variant
        code = without_header(script.text)
        return {Kind.DEFINITION.of(): digest_of(repr([code, *_definition(script)]))}
    inputs = {Kind.FILE.of(name): digest_of(content) for name, content in script.own_files.items()}
    if script.entry or script.after_matrix:
        inputs[Kind.DEFINITION.of()] = digest_of(repr(_definition(script)))
    return inputs


def _definition(script: Script) -> list[object]:
    """What decides its output. The rest of a matrix does not, nor does being frozen."""
    settings = script.settings
    definition: list[object] = [settings.args, settings.env, settings.timing, settings.repeat]
    definition += [settings.inputs, settings.after, settings.isolated, settings.dependencies]
    if entry := script.entry:
        definition += [entry.script, entry.command, entry.cwd, entry.source, entry.outputs]
    return definition
