"""The hook by which the model's objects show as pictures in a notebook."""


class Result:
    """Something whose picture may answer a question. Under a journal, it waits behind a cover."""


class Drawn(Result):
    """Something that `drawing/pictures.py` can draw."""

    def _repr_html_(self) -> str | None:
        from tiles_widget.drawing.pictures import html

        return html(self)
