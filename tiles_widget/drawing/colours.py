"""The colour that a label names, so that a red marble is never painted green."""

# By how its name starts, in English and in Portuguese: the fill, and an ink that can be read on it.
_LIGHT, _DARK = "#ffffff", "#1b2227"
_COLOURS = {
    ("red", "vermelh"): ("#c92a2a", _LIGHT),
    ("blue", "azul", "azuis"): ("#1c64c4", _LIGHT),
    ("green", "verde"): ("#237a37", _LIGHT),
    ("yellow", "amarel"): ("#ffd43b", _DARK),
    ("orange", "laranja"): ("#ff922b", _DARK),
    ("purple", "rox"): ("#7b3fbf", _LIGHT),
    ("pink", "rosa"): ("#f9a8c9", _DARK),
    ("brown", "marrom", "marrons"): ("#7a4b26", _LIGHT),
    ("black", "pret"): ("#14181b", _LIGHT),
    ("white", "branc"): ("#ffffff", _DARK),
    ("grey", "gray", "cinza", "silver", "prata"): ("#b6bec5", _DARK),
    ("gold", "dourad"): ("#e0b020", _DARK),
}
_BY_WORD = {
    stem + ending: colours
    for stems, colours in _COLOURS.items()
    for stem in stems
    for ending in ("", "s", "o", "a", "os", "as")
}


def colour_named(label: object) -> tuple[str, str] | None:
    """The fill and the ink, if the label has just one colour's name in it, and does not deny it.

    >>> colour_named("Red")[0], colour_named("bola vermelha")[0], colour_named("not red")
    ('#c92a2a', '#c92a2a', None)
    """
    words = str(label).lower().replace(",", " ").split()
    named = {_BY_WORD[word] for word in words if word in _BY_WORD}
    return named.pop() if len(named) == 1 and not {"not", "não"} & set(words) else None
