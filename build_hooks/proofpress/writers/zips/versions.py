"""Gives each version of a project a folder of its own, where one zip must hold several."""

from collections.abc import Callable, Collection, Mapping

from proofpress.writers.zips.layout import Layout

Needs = Mapping[str, bytes | str]  # files by their paths from the proofs folder, and packages


def by_folder(
    names: Collection[str], layout_of: Callable[[Collection[str]], Layout]
) -> dict[str, Layout]:
    """Today's proofs lie at the top, under "", with the earlier ones that fit beside them."""
    whole = layout_of(names)
    old = [name for name in names if whole.results[name].earlier]
    if not old:
        return {"": whole}
    today = [name for name in names if not whole.results[name].earlier]
    groups = [(today, dict(_needs(layout_of(today))))] if today else []
    for name in sorted(old, key=lambda it: _version(whole, it), reverse=True):
        needs = _needs(layout_of([name]))
        fitting = (it for it in groups if all(it[1].get(k, v) == v for k, v in needs.items()))
        if (group := next(fitting, None)) is None:
            groups.append(group := ([], {}))
        group[0].append(name)
        group[1].update(needs)
    layouts = {"": layout_of([name for name in names if name in groups[0][0]])}
    for members, _ in groups[1:]:
        stem = f"{layouts[''].free_name('earlier')}/{_version(whole, members[0])}"
        count = sum(folder.startswith(stem) for folder in layouts)
        folder = f"{stem}-{count + 1}" if count else stem
        layouts[folder] = layout_of([name for name in names if name in members])
    return layouts


def _version(layout: Layout, name: str) -> str:
    earlier = layout.results[name].earlier
    assert earlier
    return "".join(char for char in earlier.date if char.isdigit() or char == "-")


def _needs(layout: Layout) -> Needs:
    needs: dict[str, bytes | str] = {}
    for result in layout.chain:
        sources = layout.sources[result.script.name].items()
        needs |= {path: content for path, content in sources if isinstance(content, bytes)}
        if result.record and not result.script.settings.isolated:
            needs |= {f"/{name}": version for name, version in result.record.packages.items()}
    return needs
