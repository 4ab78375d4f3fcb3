"""Tiny wheels in a folder, which uv takes for its only index."""

import textwrap
import zipfile

# A build backend that needs nothing installed. It packs `src/`.
BACKEND = """
import pathlib, zipfile

def build_wheel(wheel_directory, config_settings=None, metadata_directory=None):
    name = "mylib-1.0-py3-none-any.whl"
    with zipfile.ZipFile(f"{wheel_directory}/{name}", "w") as wheel:
        for file in pathlib.Path("src").rglob("*.py"):
            wheel.write(file, file.relative_to("src"))
        info = "mylib-1.0.dist-info"
        wheel.writestr(f"{info}/METADATA", "Metadata-Version: 2.1\\nName: mylib\\nVersion: 1.0")
        wheel.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0\\nRoot-Is-Purelib: true")
        wheel.writestr(f"{info}/RECORD", "")
    return name
"""
PYPROJECT = '[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]\n'


class Index:
    def __init__(self, site):
        self.folder = site.root.parent / "wheels"
        self.folder.mkdir(parents=True)
        site.write("uv.toml", f"no-index = true\noffline = true\nfind-links = ['{self.folder}']\n")
        site.env["UV_CACHE_DIR"] = str(site.root.parent / "uv-cache")

    def add(self, name, version, source="", requires=(), command=None):
        info = f"{name}-{version}.dist-info"
        fields = ["Metadata-Version: 2.1", f"Name: {name}", f"Version: {version}"]
        files = {
            f"{name}/__init__.py": f"VERSION = {version!r}\n{textwrap.dedent(source)}",
            f"{info}/METADATA": "\n".join([*fields, *(f"Requires-Dist: {r}" for r in requires)]),
            f"{info}/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any",
        }
        if command:
            files[f"{info}/entry_points.txt"] = f"[console_scripts]\n{command} = {name}:main"
        files[f"{info}/RECORD"] = "".join(f"{path},,\n" for path in [*files, f"{info}/RECORD"])
        with zipfile.ZipFile(self.folder / f"{name}-{version}-py3-none-any.whl", "w") as wheel:
            for path, text in files.items():
                wheel.writestr(path, text)


def isolated(source, *dependencies, above="", **keys):
    """A script with a header that asks for these."""
    lines = [f"dependencies = {list(dependencies)}", above, "[tool.proofpress]", "isolated = true"]
    lines += [f"{key} = {value}" for key, value in keys.items()]
    block = "".join(f"# {line}\n" for line in lines if line)
    return f"# /// script\n{block}# ///\n{textwrap.dedent(source)}"
