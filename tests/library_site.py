"""A library's documentation as such projects write it, with no word of proofpress until `cite`."""

import subprocess

import yaml

URL = "https://example.org/quay/"
SAMPLES = """\
Set `provider` with {{ provider: mike }}, and mind {# this #}, {% that %} and {{ context }}.
You are reading about version {{ version }}.

```jinja
{% for item in nav %}{{ item.title }} {{ loop.index }} {{ config.site_name }}{% endfor %}
{# a comment #} {% extends "base.html" %} {{ range(3) }} ${{ secrets.TOKEN }}
```

`{{ page.title }}` is the title, and $x^{{2}}$ is maths.
"""
LIBRARY = '''\
"""Berths for {{ ships }}."""


def moor(ship: str, berth: int = 1) -> str:
    """Ties a ship up, as in `{{ moor(ship) }}`. See also [quay.moor][]."""
    return f"{ship} at {berth}"
'''
GENERATOR = """\
import mkdocs_gen_files

with mkdocs_gen_files.open("reference/quay.md", "w") as page:
    page.write("# Reference\\n\\n::: quay\\n")
"""
NAVIGATION = """\
* [Home](index.md)
* [Guide](guide/index.md)
    * guide/*.md
* [Speed](speed.md)
* [Changes](changes.md)
* [Tags](tags.md)
* [Reference](reference/quay.md)
* [Blog](blog/index.md)
"""
PROOF = """\
import matplotlib.pyplot as plt
print("mooring: 12.5 ms")
print('sweep=[{"n": 1, "us": 3}, {"n": 2, "us": 5}]')
plt.plot([1, 2], label="berths")
plt.savefig("curve.svg")
plt.savefig("curve.png")
"""
COMMON = [
    "search",
    "tags",
    "blog",
    "include-markdown",
    {"gen-files": {"scripts": ["scripts/reference.py"]}},
    "autorefs",
    {"mkdocstrings": {"handlers": {"python": {"paths": ["src"]}}}},
    {"redirects": {"redirect_maps": {"old.md": "speed.md"}}},
    {"git-authors": {"exclude": ["reference/*", "blog/archive/*"]}},
    {"git-revision-date-localized": {"exclude": ["reference/*", "blog/archive/*"]}},
    "glightbox",
]
ONLINE = [
    *COMMON,
    "literate-nav",
    "section-index",
    "rss",
    {"llmstxt": {"full_output": "llms-full.txt", "sections": {"All": ["*.md"]}}},
    "print-site",
]
OFFLINE = [*COMMON, "awesome-nav", "offline", "mike", {"minify": {"minify_html": True}}]


def git(site, *arguments):
    dates = dict.fromkeys(("GIT_AUTHOR_DATE", "GIT_COMMITTER_DATE"), "2026-01-05T12:00:00Z")
    command = ["git", "-c", "user.name=quay", "-c", "user.email=quay@example.org", *arguments]
    return subprocess.check_output(command, cwd=site.root, env={"PATH": "/usr/bin:/bin", **dates})


def configure(site, plugins, url=URL):
    features = ["navigation.instant", "navigation.tabs", "content.code.copy"]
    config = {
        "site_name": "Quay",
        "site_description": "Moors ships.",
        "site_url": url,
        "theme": {"name": "material", "font": False, "features": features},
        "extra_css": ["quay.css"],
        "hooks": ["hooks.py"],
        "markdown_extensions": ["admonition", "pymdownx.superfences", {"toc": {"permalink": True}}],
        "plugins": plugins,
    }
    site.write("mkdocs.yml", yaml.safe_dump(config))


def write(site):
    site.write("main.py", "raise SystemExit('the application was started')")
    site.write(
        "hooks.py",
        "def on_page_markdown(text, **_):\n    return text.replace('{{ version }}', '2.1')",
    )
    site.write("src/quay.py", LIBRARY)
    site.write("scripts/reference.py", GENERATOR)
    site.write("CHANGES.md", "## 2.1\n\n- Templates may use `{{ berth }}` and {{ tide }}.\n")
    site.write("docs/quay.css", "body { --proof-accent: rgb(1, 2, 3) }")
    site.write(".gitignore", "site/\n.cache/\n")
    site.page(NAVIGATION, "SUMMARY.md")
    site.page("# Quay\n\nSee how [fast](speed.md) [`moor`][quay.moor] is.")
    site.page("# Guide", "guide/index.md")
    for number in range(12):
        site.page(
            f"---\ntags: [step{number % 3}]\n---\n# Step {number}\n\n{SAMPLES}",
            f"guide/s{number}.md",
        )
    site.page('# Changes\n\n{% include-markdown "../CHANGES.md" %}', "changes.md")
    site.page("# Tags\n\n<!-- material/tags -->", "tags.md")
    site.page("# Blog", "blog/index.md")
    site.page(f"---\ndate: 2026-01-02\n---\n# Hello\n\n{SAMPLES}", "blog/posts/hello.md")
    pages(site, dict.fromkeys(("value", "false", "figures", "quote"), "soon"))
    git(site, "init", "-qb", "main")
    git(site, "add", ".")
    git(site, "commit", "-qm", "Start")


def pages(site, parts):
    site.page(
        "---\ntags: [speed]\n---\n# Speed\n\n"
        f"Mooring takes {parts['value']}, which is {parts['false']}. {parts['quote']}\n\n"
        f"{parts['figures']}\n\n"
        "Version {{ version }}, by {{ git_page_authors }} on {{ git_revision_date_localized }}.\n\n"
        + SAMPLES[SAMPLES.index("```jinja") :],
        "speed.md",
    )
    site.page(
        f"---\ndate: 2026-01-03\nslug: faster\n---\n# Down to {parts['value']}\n\n"
        f"Now {parts['value']}, which is {parts['false']}. {parts['quote']}\n\n"
        f"{parts['figures']}\n\n<!-- more -->\n\nThe rest.",
        "blog/posts/faster.md",
    )


def cite(site, limit):
    """The proof stays uncommitted, as it is on the day that it is written."""
    site.proof("speed", PROOF)
    p = "proof('speed')"
    pages(
        site,
        {
            "value": f"{{{{ {p}['mooring'] }}}}",
            "false": f"{{{{ claim({p}['mooring'] < {limit}, 'no time at all') }}}}",
            "quote": f"{{{{ cited('1 s', 'a pilot') }}}} {{{{ figure_ref('curve') }}}} {{{{ {p}.link('How') }}}}",
            "figures": "\n\n".join(
                f"{{{{ {p}.{call} }}}}"
                for call in (
                    "figure('curve.svg', caption='A curve.')",
                    "figure('curve.png', id='flat')",
                    "chart('sweep', x='n', y='us')",
                )
            ),
        },
    )
