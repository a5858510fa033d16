"""The usual deck of cards."""

from tiles_widget.probability.questions.contents import Contents
from tiles_widget.probability.questions.labels import Card, CardWord

from .bags import Bag

_RANKS = (CardWord("ace"), *range(2, 11), *map(CardWord, ("jack", "queen", "king")))
_COLOURS = {"hearts": "red", "diamonds": "red", "clubs": "black", "spades": "black"}
_DECK = Contents(
    "deck",
    {
        Card.of(f"{rank} of {suit}", rank=rank, suit=CardWord(suit), colour=CardWord(colour)): 1
        for suit, colour in _COLOURS.items()
        for rank in _RANKS
    },
)


def deck() -> Bag:
    """A deck of 52 cards. A card, or a hand, has a `.rank`, a `.suit` and a `.colour`.

    The ranks are "ace", 2 to 10, "jack", "queen" and "king". The suits are "hearts", "diamonds", "clubs" and
    "spades". Their Portuguese names work too.

    Returns:
        The deck. Its `draw` deals from it.

    Example:
        >>> card, hand = tw.deck().draw(), tw.deck().draw(5)
        >>> print(tw.p((card.rank == "king") | (card.suit == "hearts")), tw.p(hand.suit.all_same))
        4/13 33/16660
    """
    return Bag(_DECK)
