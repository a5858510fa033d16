"""The hook by which the model's objects show as pictures in a notebook."""


class Drawn:
    """Something that `drawing/pictures.py` can draw."""

    def _repr_html_(self) -> str | None:
        from tiles_widget.drawing.pictures import html

        return html(self)
