"""Plain text, cut to fit."""


def cut(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"
