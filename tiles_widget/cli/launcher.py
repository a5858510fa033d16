"""Start JupyterLab with nothing in the way, and with js/src/site/launcher.ts added to its page."""

import json
import os
from pathlib import Path
from typing import Any

from tiles_widget.classroom.lessons.copies import copies, desks, stubs
from tiles_widget.classroom.lessons.notebooks import PACKAGE
from tiles_widget.support.files import write_whole
from tiles_widget.support.languages import checked_language
from tiles_widget.text.catalogue import ENGLISH

_WORKSPACE = "tiles-widget"  # so that the user's own keeps its tabs and panels
_NEWS = "@jupyterlab/apputils-extension:announcements"
# On a phone, the side bars and the notebook's margins would take a third of the width.
# JupyterLab reads a greatest width of 0 as no limit.
_PAGE = """{% extends "lab/index.html" %}
{% block favicon %}{{ super() }}<script type="module">{{ tiles_widget_script | safe }}</script>
<style>@media (max-width: 600px) {
  #main .jp-SideBar { min-width: 1px; max-width: 1px; border: 0; visibility: hidden }
  #main .jp-Notebook .jp-WindowedPanel-viewport { padding-inline: 0 }
  #main .jp-Notebook { --jp-notebook-padding: 0px; --jp-cell-padding: 2px }
  #main .jp-Collapser { display: none }
}</style>{% endblock %}
"""


def start_jupyterlab(folder: Path, notebook: str, for_jupyter: list[str]) -> None:
    from jupyterlab.labapp import LabApp

    class Launcher(LabApp):
        @classmethod
        def initialize_server(cls, *arguments: Any, **options: Any) -> Any:
            server = LabApp.initialize_server(*arguments, **options)
            _add_to_page(server.web_app.settings)
            return server

    # In a container there is often no other user. The server still asks for its token.
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    if is_root and "--allow-root" not in for_jupyter:
        for_jupyter = [*for_jupyter, "--allow-root"]
    first_page = f"--LabApp.default_url=/lab/workspaces/{_WORKSPACE}/tree/{notebook}"
    Launcher.launch_instance(  # type: ignore[no-untyped-call]
        [f"--ServerApp.root_dir={folder}", first_page, *_in_language(folder), *for_jupyter]
    )


def _add_to_page(settings: dict[str, Any]) -> None:
    """Only this server's page changes. No setting is written."""
    from jinja2 import ChoiceLoader, DictLoader, PrefixLoader

    pages = settings["lab_jinja2_env"]
    theirs = pages.loader
    pages.loader = ChoiceLoader([DictLoader({"index.html": _PAGE}), PrefixLoader({"lab": theirs}), theirs])
    pages.globals["tiles_widget_script"] = (PACKAGE / "static/site-launcher.js").read_text(encoding="utf-8")
    earlier = settings.get("page_config_hook") or (lambda _handler, config: config)
    self_starting = _self_starting()

    def configure(handler: object, config: dict[str, Any]) -> Any:
        disabled = [*config.get("disabledExtensions", ()), _NEWS]
        ours = {"exposeAppInBrowser": True, "disabledExtensions": disabled, "selfStarting": self_starting}
        return earlier(handler, config | ours)

    settings["page_config_hook"] = configure


def _self_starting() -> dict[str, list[list[str]]]:
    """The notebooks that may run unasked, by their paths, with the kind and the text of each cell."""
    contents = copies()
    return {
        name: [[cell["cell_type"], "".join(cell["source"])] for cell in json.loads(contents[name])["cells"]]
        for name in (*desks(), *stubs())
    }


def _in_language(folder: Path) -> list[str]:
    """JupyterLab takes its language from its settings, so another language gets settings of its own."""
    lang = checked_language(None)
    if lang == ENGLISH:
        return []
    settings = folder / f".jupyterlab-{lang}"
    choice = settings / "@jupyterlab/translation-extension/plugin.jupyterlab-settings"
    if not os.path.lexists(choice):
        choice.parent.mkdir(parents=True, exist_ok=True)
        write_whole(choice, json.dumps({"locale": lang.replace("-", "_")}).encode())
    return [f"--LabApp.user_settings_dir={settings}"]
