"""A secret is found inside something longer, and where a table cut it short."""

import base64

import pytest

from proofpress.project.secrets import Secrets

TOKEN = "zq8Xk2LmN4pQ7rStVw91"
SECRETS = Secrets(
    [("API_TOKEN", TOKEN), ("DB_PASS", "correcthorsebattery"), ("FIRST_PASS", "vectorise")]
)


@pytest.mark.parametrize("user", ["al:", "bob:", "carl:"])
@pytest.mark.parametrize("rest", ["", "@", "@db"])
def test_base64_at_any_offset(user, rest):
    header = base64.b64encode(f"{user}{TOKEN}{rest}".encode())
    assert SECRETS.found_in(header)
    assert len(SECRETS.hidden(header.decode(), "")) <= len(header) - 24


def test_the_start_of_one_before_dots():
    assert SECRETS.hidden(f"Bearer {TOKEN[:16]}... 12.5…", "*") == "Bearer *... 12.5…"


def test_a_long_phrase_is_a_password_and_a_word_is_not():
    assert SECRETS.hidden("correcthorsebattery vectorise", "*") == "* vectorise"
