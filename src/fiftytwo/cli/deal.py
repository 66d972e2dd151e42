"""`fiftytwo deal`: any game, to named players."""

from typing import Annotated

from fiftytwo.bridge import Hand, PointCount, points, reports
from fiftytwo.cards import Deck, Shuffle, deal_to_players, spell_cards
from fiftytwo.cli.options import Seed, argument, option
from fiftytwo.cli.prompts import ShuffleOption, ask, ask_for_seed, whole_number
from fiftytwo.errors import FiftyTwoError


def deal(
    game: Annotated[str | None, argument("GAME", "Any name; 'bridge' adds points.")] = None,
    players: Annotated[list[str] | None, argument("PLAYER...", "Names, in dealing order.")] = None,
    seed: Seed = None,
    cards: Annotated[
        int | None, option("--cards N", "Cards for each player.", usual="as many as go round")
    ] = None,
    method: Annotated[
        str, option("--method COUNT", f"For bridge: {', '.join(points.COUNTS)}.")
    ] = "protected",
    shuffle: ShuffleOption = Shuffle.FAIR,
) -> None:
    """Deal any game round the table, and ask for whatever is left out.

    Example: fiftytwo deal bridge North East South West --seed 1234567890
    """
    count = PointCount.parse(method)
    is_bridge = (game or ask("Game: ", "the game's name", _name)).strip().lower() == "bridge"
    names = [_name(name) for name in players or []]
    if is_bridge and (len(names) > 4 or cards not in (None, 13)):
        given = f"{len(names)} players" if len(names) > 4 else f"{cards} cards each"
        raise FiftyTwoError(f"bridge needs four players with 13 cards each, not {given}")

    def read_players(answer: str) -> int:
        return len(Deck().deal(whole_number(answer), cards))

    seats = 4 if is_bridge else len(names) or ask("Number of players: ", "a player", read_players)
    Deck().deal(seats, cards)  # refuse what cannot be dealt before asking any more
    for number in range(len(names) + 1, seats + 1):
        what = f"player {number}" + " of the four that bridge needs" * is_bridge
        names.append(ask(f"Player {number}: ", what, _name))

    for name, held in deal_to_players(
        names, ask_for_seed() if seed is None else seed, cards, shuffle
    ):
        worth = f" ({reports.points_text(Hand.of(held), count)})" if is_bridge else ""
        print(f"{name}: {spell_cards(held)}{worth}")


def _name(text: str) -> str:
    if not text.strip():
        raise FiftyTwoError("a name cannot be blank")
    return " ".join(text.split())
