"""Labels that are more than a text: those that every language has a word for, and those made of parts."""

from typing import Any

from tiles_widget.text import LANGUAGES, say


class Label(str):
    """It is equal to its English name, which question ids spell."""

    def text(self, lang: str | None) -> str:
        return str(self)

    def is_called(self, name: str) -> bool:
        return name.lower() in (self.text(lang).lower() for lang in LANGUAGES)


class Side(Label):
    """Heads or tails."""

    def text(self, lang: str | None) -> str:
        return say(f"bags.{self}", lang)


class CardWord(Label):
    """A suit, a colour, or a rank that is no number."""

    def text(self, lang: str | None) -> str:
        return card_words(self, lang)[0]

    def is_called(self, name: str) -> bool:
        return any(name.lower() == form.split()[-1] for lang in LANGUAGES for form in card_words(self, lang))


def card_words(value: object, lang: str | None) -> list[str]:
    """Its name, what one such card is, and what several are.

    >>> card_words("king", "en"), card_words(8, "en")
    (['king', 'a king', 'kings'], ['8', 'an 8', '8s'])
    """
    key = value if isinstance(value, str) else "eight" if value == 8 else "number"
    return say(f"cards.{key}", lang, number=value).split(", ")


class Record(Label):
    """A thing with `parts` to ask about: a card, a cell of a table, or a region of a Venn diagram."""

    parts: dict[str, Any]

    @classmethod
    def of(cls, name: str, **parts: Any) -> "Record":
        record = cls(name)
        record.parts = parts
        return record


class Card(Record):
    @property
    def rank(self) -> int | str:
        return self.parts["rank"]  # type: ignore[no-any-return]

    @property
    def suit(self) -> str:
        return self.parts["suit"]  # type: ignore[no-any-return]

    def text(self, lang: str | None) -> str:
        return say(
            "cards.card", lang, rank=card_words(self.rank, lang)[0], suit=card_words(self.suit, lang)[0]
        )
