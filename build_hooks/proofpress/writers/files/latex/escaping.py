"""Text that stays text in LaTeX, with the fonts that pdflatex has when no package is loaded."""

import re
import unicodedata

_GREEK = dict(
    zip(
        "αβγδεζηθικλνξπρστυφχψωΓΔΘΛΞΠΣΦΨΩ",
        """alpha beta gamma delta varepsilon zeta eta theta iota kappa lambda nu xi pi rho sigma tau
        upsilon varphi chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma Phi Psi Omega""".split(),
        strict=True,
    )
)
_MATHS = {
    **{letter: f"\\{name}" for letter, name in _GREEK.items()},
    **{raised: f"{{}}^{digit}" for digit, raised in enumerate("⁰¹²³⁴⁵⁶⁷⁸⁹")},
    **{"±": r"{\pm}", "×": r"{\times}", "−": "{-}", "·": r"{\cdot}", "°": r"{}^\circ"},
    **{"≈": r"{\approx}", "≤": r"{\le}", "≥": r"{\ge}", "≠": r"{\ne}", "∞": r"\infty"},
    **{"→": r"{\rightarrow}", "←": r"{\leftarrow}", "⁻": "{}^-", "÷": r"{\div}"},
}
_COMMANDS = {
    **{character: f"\\{character}" for character in "%#&_{}"},
    **{character: f"{{{character}}}" for character in "[]*"},  # after \\, they would be its options
    **{"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"},
    **{"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "`": r"\`{}"},
    **{'"': r"\measured@quote{}", "µ": r"\measured@micro{}", "μ": r"\measured@micro{}"},
    "$": r"\measured@dollar{}",
    **{"–": r"\textendash{}", "—": r"\textemdash{}", "\u00a0": "~", "\u202f": r"\,"},
}
_LIGATURE = re.compile(r"([-',])(?=\1)")
_ONLY_IN_T1 = "ðÐþÞđĐŋŊąĄęĘįĮųŲ«»‹›„‚"
_EXPONENT = re.compile(r"(?<=[\d.])[eE]\+?(-?)0*(\d+)(?!\w)")


def text(given: str) -> str:
    flat = re.sub(r"[ \t\r\n]+", " ", unicodedata.normalize("NFC", given))
    return _LIGATURE.sub(r"\1{}", "".join(map(_character, flat)))


def number(given: str) -> str:
    """With a real minus sign and powers of ten, and never broken across lines."""
    pieces = _EXPONENT.split(given)
    written = ""
    for plain, sign, power in zip(
        pieces[::3], [*pieces[1::3], ""], [*pieces[2::3], ""], strict=True
    ):
        written += text(re.sub(r"(?<!\w)-(?=[\d.])", "−", plain).replace(" ", "\u00a0"))
        written += rf"\measured@maths{{{{\times}}10^{{{sign}{power}}}}}" if power else ""
    return written


def code(given: str) -> str:
    """In typewriter type, with every space kept."""
    # That font has every character of ASCII, each as wide as the others.
    parts = (
        rf"\char{ord(it)}{{}}" if it in '\\{}_^~<>|"$' else "\\ " if it.isspace() else text(it)
        for it in unicodedata.normalize("NFC", given).expandtabs()
    )
    return r"\texttt{" + _LIGATURE.sub(r"\1{}", "".join(parts)) + "}"


def bookmark(given: str) -> str:
    """For a PDF's outline, which takes any character and no maths."""
    flat = " ".join("".join(it if it.isprintable() else " " for it in given).split())
    return "".join(_COMMANDS[it] if it in "%#&_{}\\~^" else it for it in flat).replace("$", r"\$")


def url(address: str) -> str:
    """For one that is already percent-encoded."""
    return re.sub(r"[%#&]", r"\\\g<0>", address).replace("~", r"\%7E")


def _character(character: str) -> str:
    if character in _COMMANDS:
        return _COMMANDS[character]
    if character in _MATHS:
        return rf"\measured@maths{{{_MATHS[character]}}}"
    if not character.isprintable():
        return f"{{[}}U+{ord(character):04X}{{]}}"
    if character.isascii():
        return character
    if character in _ONLY_IN_T1:
        return rf"\measured@european{{{character}}}"
    return rf"\measured@character{{{character}}}{{{ord(character):04X}}}"
