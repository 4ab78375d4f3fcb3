"""Output is read as a terminal shows it."""

import io

import pyte
import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.console import Console
from rich.live import Live

from proofpress.running.output import plain_lines


def shown(text):
    return [line.text for line in plain_lines(text.encode())]


def mark(script_line):
    return f"\x1b_proofpress{script_line:07}\x1b\\"


@pytest.mark.parametrize(
    ("written", "lines"),
    [
        ("n: 53\x1b[2D95\n", ["n: 95"]),
        ("n: 53\b\b95", ["n: 95"]),
        ("n: 53\b\b\n", ["n: 53"]),
        ("n: 534\b \b\n", ["n: 53"]),
        ("n: 100\x1b[4G7\x1b[K\n", ["n: 7"]),
        ("n: 53\r\x1b[3C95\n", ["n: 95"]),
        ("n: \x1b753\x1b895\n", ["n: 95"]),
        ("1\x1b[3C2\n", ["1   2"]),
        ("速度: 53\x1b[7G95\n", ["速度: 95"]),
        ("a\t53\x1b[9G95\n", ["a\t95"]),
        ("a: 1\nb: 2\n\x1b[2Aa: 3\n\n", ["a: 3", "b: 2"]),
        ("a: 1\nb: 2\n\x1b[2F\x1b[Ja: 3\n", ["a: 3"]),
        ("n: 1\r\x1b[K\nend", ["", "end"]),
        ("\x1b[1;32mok\x1b[0m \x1b]8;;x\x1b\\link\x07 \r\n\n", ["ok link ", ""]),
        ("", []),
    ],
)
def test_the_cursor_is_followed(written, lines):
    assert shown(written) == lines


def test_a_shorter_frame_keeps_no_digits_of_the_last():
    assert shown("loss: 10.55\rloss: 9.1\r\n") == ["loss: 9.1"]


@pytest.mark.parametrize(
    "clear", ["\x1b[H\x1b[2J\x1b[3J", "\x1b[2J\x1b[H", "\x1b[H\x1b[J", "\x1bc"]
)
def test_a_cleared_screen_loses_nothing(clear):
    assert shown(f"a: 1\n{clear}b: 2\n\x1b[Hb: 3\n") == ["a: 1", "b: 3"]


def test_a_move_stops_at_an_edge():
    lines = shown("a\x1b[999999999Cb\x1b[999999999Bc")
    assert len(lines) < 1000
    assert max(map(len, lines)) < 1000


def test_a_live_display_leaves_its_last_frame():
    console = Console(file=io.StringIO(), force_terminal=True, _environ={"TERM": "xterm"})
    with Live(console=console, auto_refresh=False) as live:
        for step in (1000, 53, 9):
            live.update(f"step: {step}\nloss: {1 / step:.3}", refresh=True)
    assert [line.rstrip() for line in shown(console.file.getvalue())] == ["step: 9", "loss: 0.111"]


def test_a_line_belongs_to_the_script_line_of_its_last_words():
    written = f"{mark(1)}n: 53{mark(2)}\n{mark(3)}m: 1\n{mark(4)}\x1b[2A\x1b[4G95\n\n"
    assert plain_lines(written.encode()) == [("n: 95", 4), ("m: 1", 3)]


MOVES = [f"\x1b[{count}{letter}" for count in ("", "2", "3") for letter in "ABCDEFGPX@"]
PIECES = ["53", "9", "x ", "\n", "\b", "\x1b[K", "\x1b[1K", "\x1b[2K", "\x1b[2;3H", *MOVES]


@given(st.lists(st.sampled_from(PIECES[:4]) | st.sampled_from(PIECES), max_size=15).map("".join))
def test_it_agrees_with_a_terminal_emulator(written):
    screen = pyte.Screen(60, 60)
    pyte.Stream(screen).feed(written.replace("\n", "\r\n"))

    def trimmed(lines):
        return "\n".join(line.rstrip() for line in lines).rstrip()

    assert trimmed(shown(written)) == trimmed(screen.display)
