"""A wheel, an sdist and a git URL each install with no Node, and play outside the checkout."""

import os
import shutil
import site
import subprocess
import sys
import venv
from pathlib import Path

import pytest
from lab import Lab, free_port, jupyter_options, serving
from places import ROOT
from playwright.sync_api import expect


def run(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def sources(tmp_path_factory):
    dist = tmp_path_factory.mktemp("dist")
    run(sys.executable, "-m", "build", "--outdir", dist, ROOT)
    return {
        "wheel": next(dist.glob("*.whl")),
        "sdist": next(dist.glob("*.tar.gz")),
        "git": f"git+{ROOT.as_uri()}",
    }


@pytest.mark.skipif(os.name != "posix", reason="lays out a POSIX environment")
@pytest.mark.parametrize("kind", ["wheel", "sdist", "git"])
def test_it_installs_and_plays(kind, sources, browser, tmp_path, monkeypatch):
    monkeypatch.delenv("PYTHONPATH", raising=False)  # it may lead to the checkout
    home, tools, port = tmp_path / "env", tmp_path / "tools", free_port()
    venv.create(home, symlinks=True)
    # The dependencies are borrowed from this environment. Its editable tiles_widget does not come along.
    next(home.glob("lib/*/site-packages")).joinpath("borrowed.pth").write_text(site.getsitepackages()[0])
    for shared in ("share", "etc"):
        (home / shared).symlink_to(Path(sys.prefix, shared))
    tools.mkdir()
    (tools / "git").symlink_to(shutil.which("git"))
    pip = [home / "bin/python", "-m", "pip", "install", "--no-deps", "--ignore-installed"]
    run(*pip, sources[kind], cwd=tmp_path, env=os.environ | {"PATH": str(tools)})

    command = [home / "bin/tiles-widget", *jupyter_options(port)]
    with serving(command, tmp_path, port) as url, browser.new_page() as page:
        page.goto(url)
        lab = Lab(page, url, tmp_path)
        lab.wait_until_idle()
        assert lab.page.evaluate("jupyterapp.shell.currentWidget.context.path") == "play.ipynb"
        page.locator(".jp-CodeCell .cm-content").first.click()
        page.keyboard.press("Shift+Enter")
        page.locator("[data-slot=C]").click()
        expect(page.locator(".tw-moves")).to_contain_text("C = ")
        assert str(home) in lab.value("tw.__file__")
