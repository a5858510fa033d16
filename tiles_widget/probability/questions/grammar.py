"""The little grammar that a language needs around a name. Its word lists are under [grammar]."""

from collections.abc import Sequence

from tiles_widget.text import say


def _pairs(key: str, lang: str | None) -> dict[str, str]:
    return dict(pair.split() for pair in say(key, lang).split(",") if pair)


def of(name: str, lang: str | None) -> str:
    """Put "of" before a name, joined to its article where the language does that.

    >>> of("a média de 30 lançamentos", "pt-BR"), of("the mean", "en"), of("a + b", "pt-BR")
    ('da média de 30 lançamentos', 'of the mean', 'de a + b')
    """
    article, _, rest = name.partition(" ")
    joined = _pairs("grammar.of_with_articles", lang).get(article)
    return f"{joined} {rest}" if joined and rest[:2].isalnum() else say("grammar.of", lang, what=name)


def without_article(name: str, lang: str | None) -> str:
    article, _, rest = name.partition(" ")
    return rest if article in _pairs("grammar.of_with_articles", lang) else name


def plurals(lang: str | None) -> dict[str, str]:
    """Of the usual labels. Any other is the user's own word, which is never changed."""
    return _pairs("grammar.plurals", lang)


def joined(key: str, items: Sequence[str], lang: str | None) -> str:
    """Join items with commas, and the "and" or "or" of that catalogue key before the last."""
    *others, last = items
    separator = "; " if any("," in item for item in items) else ", "
    return say(key, lang, first=separator.join(others), second=last) if others else last
