import json
import os
import subprocess
import sys
import threading
import venv
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from tiles_widget import cli
from tiles_widget.cli import doctor


@pytest.fixture
def jupyter(tmp_path, monkeypatch):
    for name in ("CONFIG", "DATA", "RUNTIME"):
        (tmp_path / name).mkdir()
        monkeypatch.setenv(f"JUPYTER_{name}_DIR", str(tmp_path / name))
    return tmp_path


def problems():
    return "\n".join(finding.text for finding in doctor.findings() if not finding.healthy)


def write_json(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(content))
    return path


@pytest.mark.slow
def test_a_healthy_install(jupyter, capsys):
    with pytest.raises(SystemExit) as ended:
        cli.main(["doctor", "--lang", "pt-BR"])
    assert not ended.value.code
    assert "Não há nada de errado" in capsys.readouterr().out


def test_a_missing_numba_is_explained_and_is_no_problem(jupyter, monkeypatch):
    real = doctor._version
    monkeypatch.setattr(doctor, "_version", lambda name: None if name == "numba" else real(name))
    finding = next(finding for finding in doctor.findings() if "numba" in finding.text)
    assert finding.healthy
    assert "Intel Mac" in finding.text


def test_old_and_missing_packages(jupyter, monkeypatch):
    real = doctor._version
    monkeypatch.setattr(
        doctor, "_version", lambda name: {"ipywidgets": "7.8.1", "anywidget": None}.get(name, real(name))
    )
    assert "anywidget is not installed" in problems()
    assert 'ipywidgets 7.8.1 is too old. Run: "' in problems()


@pytest.mark.slow
def test_a_disabled_extension(jupyter):
    write_json(jupyter / "CONFIG/labconfig/page_config.json", {"disabledExtensions": {"anywidget": True}})
    done = subprocess.run(
        [sys.executable, "-c", "from tiles_widget import cli; cli.main(['doctor'])"], capture_output=True
    )
    assert done.returncode == 1
    assert b"anywidget is switched off" in done.stdout


@pytest.mark.slow
def test_a_kernel_in_another_environment(jupyter):
    venv.create(jupyter / "other", symlinks=os.name == "posix")
    command = [str(jupyter / "other/bin/python"), "-m", "ipykernel_launcher"]
    write_json(jupyter / "DATA/kernels/other/kernel.json", {"argv": command, "display_name": "Other"})
    assert 'The kernel "Other" runs in another environment' in problems()


@pytest.mark.slow
def test_a_server_without_the_extensions_or_older_than_them(jupyter):
    class PlainLab(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.end_headers()
            self.wfile.write(b'{"federated_extensions": []}')

    with HTTPServer(("127.0.0.1", 0), PlainLab) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        about = {"pid": os.getpid(), "url": f"http://127.0.0.1:{server.server_port}/", "token": ""}
        record = write_json(jupyter / f"RUNTIME/jpserver-{os.getpid()}.json", about)
        assert "does not offer the widget extensions" in problems()
        os.utime(record, (0, 0))
        assert "started before the widget extensions were installed" in problems()
        server.shutdown()


def test_linking_a_package_into_another_environment_is_no_new_install(tmp_path, monkeypatch):
    folder = tmp_path / "extension"
    write_json(folder / "package.json", {})
    os.utime(folder, (1000, 1000))
    monkeypatch.setattr(doctor, "extension_folder", lambda name: folder)
    os.link(folder / "package.json", tmp_path / "linked.json")
    assert doctor._time_of_last_install() == 1000
