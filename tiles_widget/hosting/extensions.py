"""The extensions that JupyterLab needs to show a widget."""

from pathlib import Path

WIDGET_EXTENSIONS = {"anywidget": "anywidget", "@jupyter-widgets/jupyterlab-manager": "jupyterlab_widgets"}


def extension_folder(name: str) -> Path | None:
    """Where an extension of JupyterLab is installed, if it is."""
    from jupyter_core.paths import jupyter_path

    for extensions in jupyter_path("labextensions"):
        if Path(extensions, name, "package.json").is_file():
            return Path(extensions, name)
    return None
