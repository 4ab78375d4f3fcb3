"""A site's config with the files that it inherits, and which of them takes each addition."""

from pathlib import Path
from typing import Any

from proofpress.cli.config_file import ConfigFile, names_in
from proofpress.project.site_config import read_site_config


class SiteFiles:
    """The config files of one site. Nothing is written before `save`.

    An heir's list replaces the inherited one, and its mapping is merged with it.
    """

    def __init__(self, path: Path) -> None:
        self._own = ConfigFile(path)
        self.site = read_site_config(path)
        self._root = path.resolve().parent
        self._files = [self._own, *map(ConfigFile, self.site.inherited)]

    def add_plugin(self, name: str, options: str = "") -> Path | None:
        """Gives the file that it goes to, or None if it is listed already."""
        if self.site.plugin(name):
            return None
        return self._add("plugins", name, options, defaults=("search",))

    def add_extension(self, name: str, defaults: tuple[str, ...]) -> Path | None:
        section = "markdown_extensions"
        if any(name in names_in(file.get(section)) for file in self._in_effect(section)):
            return None
        return self._add(section, name, "", defaults)

    def add_macros_module(self, module: str) -> Path | None:
        plugin = self.site.plugin("macros")
        if plugin and module in (plugin.options.get("modules") or ()):
            return None
        listing = [f for f in self._in_effect("plugins") if "macros" in names_in(f.get("plugins"))]
        with_modules = (file for file in listing if file.lists_macros_modules())
        file = self._editable(next(with_modules, listing[0] if listing else self._own), "plugins")
        file.add_macros_module(module)
        return file.path

    def add_setting(self, key: str, text: str) -> Path | None:
        if self._in_effect(key):
            return None
        self._own.add_lines([f"{key}: {text}"])
        return self._own.path

    def save(self) -> None:
        for file in self._files:
            file.save()

    def _add(self, section: str, name: str, options: str, defaults: tuple[str, ...]) -> Path:
        file = next(iter(self._in_effect(section)), self._own)
        if file is not self._own and isinstance(file.get(section), dict):
            self._own.add_lines([f"{section}:", f"  {name}: {options or '{}'}"])
            return self._own.path
        file = self._editable(file, section)
        file.add(section, name, options, defaults)
        return file.path

    def _in_effect(self, key: str) -> list[ConfigFile]:
        """The files whose value for a key counts, the heir first."""
        files: list[ConfigFile] = []
        for file in self._files:
            if file.has(key):
                if files and not _are_mappings(files[-1].get(key), file.get(key)):
                    break
                files.append(file)
        return files

    def _editable(self, file: ConfigFile, section: str) -> ConfigFile:
        """A file outside the site's folder may serve other sites, so its section is copied here."""
        if file is self._own or file.path.is_relative_to(self._root):
            return file
        self._own.copy_from(file, section)
        return self._own


def _are_mappings(*values: Any) -> bool:
    return all(isinstance(value, dict) for value in values)
