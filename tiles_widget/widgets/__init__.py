"""The live widgets: the only importers of anywidget and ipywidgets."""
