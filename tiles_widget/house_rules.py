"""House rules: plain functions that change a move just after the pawn has walked."""

from tiles_widget.engine.house_rule import Move

__all__ = ["Move", "catch_up", "send_home"]


def send_home(move: Move) -> None:
    """A house rule: landing on another pawn sends it back to its start.

    Args:
        move: The move that was just made. The game passes it in.

    Example:
        >>> tw.Rules(house_rule=tw.house_rules.send_home)
        Rules(house_rule=send_home)
    """
    for other, space in enumerate(move.positions):
        if other != move.player and space == move.positions[move.player]:
            move.positions[other] = move.starts[other]


def catch_up(move: Move) -> None:
    """A house rule: a player who is two chips behind the leader gets a second move in each turn.

    Args:
        move: The move that was just made. The game passes it in.

    Example:
        >>> tw.Rules(house_rule=tw.house_rules.catch_up)
        Rules(house_rule=catch_up)
    """
    left = [len(chips) for chips in move.chips]
    if move.streak == 0 and left[move.player] >= min(left) + 2:
        move.again = True
