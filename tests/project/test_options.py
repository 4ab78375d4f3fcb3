"""The options, wherever they stand."""

import pytest

from proofpress.errors import ProofpressError
from proofpress.project.config import load_project, locate


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("timout: 5", "Did you mean 'timeout'"),
        ("jobs: 0", "must be a whole number above 0"),
        ("proofs_dir: scripts", "`proofs_dir` is 'scripts', which is no folder"),
        ("cache_dir: docs/cache", "`cache_dir` must be a folder of its own"),
        ("machine: laptop", "`machine` is 'laptop'"),
    ],
)
def test_bad_config(site, options, message):
    site.configure(options)
    assert message in site.build(fails=True)


@pytest.mark.parametrize("plugins", ["[proofpress]", "[proofpress, macros]"])
def test_the_macros_plugin_is_optional_and_may_come_after(site, plugins):
    site.proof("p", "print('v: 1')")
    site.page("{{ proof('p')['v'] }}")
    site.write("mkdocs.yml", f"site_name: T\nplugins: {plugins}")
    site.build("--strict")
    assert site.values() == ["1"]


def load(folder, **files):
    for name, content in files.items():
        (folder / name.replace("_", ".")).write_bytes(content.encode())
    return load_project(locate(folder / next(iter(files)).replace("_", ".")))


def test_options_come_from_all_three_files_as_people_save_them(tmp_path):
    project = load(
        tmp_path,
        mkdocs_yml="\ufeffplugins:\r\n  - proofpress: {jobs: 3}\r\n",
        proofpress_toml="\ufefftimeout = 7  # café\r\n",
        pyproject_toml="[project]\nname = 'x'\n[tool.proofpress]\npreload = ['a']\n",
    )
    assert (project.jobs, project.timeout, project.preload) == (3, 7, ("a",))


def test_a_site_config_is_read_as_mkdocs_reads_it(tmp_path, monkeypatch):
    monkeypatch.setenv("JOBS", "5")
    project = load(
        tmp_path,
        mkdocs_yml="INHERIT: base.yml\nplugins: {proofpress: {machine: !ENV NOT_SET}}\n",
        base_yml="docs_dir: pages\nx: !!python/name:no.such.module\ny: !relative\n"
        "plugins: {search: {}, proofpress: {jobs: !ENV JOBS, enabled: true}}\n",
    )
    assert (project.jobs, project.machine, project.docs_dir) == (5, None, tmp_path / "pages")
    grouped = "plugins:\n- group: {enabled: true, plugins: [macros, {proofpress: {jobs: 4}}]}"
    assert load(tmp_path, mkdocs_yml=grouped).jobs == 4


@pytest.mark.parametrize(
    ("files", "message"),
    [
        (
            {"mkdocs_yml": "plugins: [{proofpress: {jobs: 1}}]", "proofpress_toml": "jobs = 1"},
            "`jobs` is set in both mkdocs.yml and proofpress.toml",
        ),
        ({"proofpress_toml": "timout = 1"}, "proofpress.toml has an unknown .* mean 'timeout'"),
        ({"proofpress_toml": "jobs = "}, "proofpress.toml: not valid TOML"),
        ({"proofpress_toml": "[tool.proofpress]"}, "options stand at the top"),
        ({"pyproject_toml": "[tool.proofpress]\njobs = true"}, "pyproject.toml: `jobs` is True"),
        ({"proofpress_toml": "cache_dir = '.'"}, "proofpress.toml: `cache_dir` must be"),
        ({"mkdocs_yml": "plugins: [search]"}, "does not list the plugin"),
        ({"mkdocs_yml": "INHERIT: mkdocs.yml"}, "goes round in a cycle"),
    ],
)
def test_a_mistake_names_its_file(tmp_path, files, message):
    with pytest.raises(ProofpressError, match=message):
        load(tmp_path, **files)


def test_a_build_takes_options_from_toml(site):
    site.write("pyproject.toml", "[tool.proofpress]\nproofs_dir = 'bench'")
    site.write("bench/p.py", "print('v: 1')")
    site.page("{{ proof('p')['v'] }}")
    site.build("--strict")
    assert site.values() == ["1"]
