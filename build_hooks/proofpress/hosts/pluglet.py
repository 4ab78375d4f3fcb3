"""The macros module for Zensical. Configs name it, so its address never changes.

Zensical skips the pages that it has cached, but imports this module for every build. So this
is where an export that has gone stale is made anew.
"""

from typing import Any

from proofpress.hosts.export import zensical_session
from proofpress.hosts.zensical.internals import is_running


def define_env(env: Any) -> None:
    if is_running():
        zensical_session().define(env)
    elif env.config["module_name"] == "":
        # To Zensical that means "load no main.py". MkDocs' macros has no such value, and reads
        # the option just after this call, so it is pointed at this file.
        env.config["module_name"] = __file__.removesuffix(".py")


if is_running():
    zensical_session()  # last in the file, since an export loads this module again
