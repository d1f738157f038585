"""Swiss pairing by FIDE's Dutch rules of February 2026, which gacrux implements."""

from decimal import Decimal
from typing import Any

from gacrux.gacruxexeptions import GacruxNoLegalPairing
from gacrux.pairingdutch import pairing_dutch

from games.rules.game import Refusal
from games.rules.tournaments.sheet import Board, Bye, Result, Round, Sheet

_POINTS = {"W": Decimal(1), "D": Decimal("0.5"), "L": Decimal(0), "Z": Decimal(0), "P": "W"}
_RESULTS = {
    Result.WHITE_WINS: "WL",
    Result.DRAW: "DD",
    Result.BLACK_WINS: "LW",
    Result.WHITE_BY_FORFEIT: "WZ",
    Result.BLACK_BY_FORFEIT: "ZW",
    Result.DOUBLE_FORFEIT: "ZZ",
}
_BYES = {Bye.PAIRING: "P", Bye.FULL: "W", Bye.HALF: "D", Bye.ZERO: "Z", Bye.REST: "Z"}


def pair(sheet: Sheet) -> Round:
    engine = pairing_dutch(
        tournament(sheet), len(sheet.rounds) + 1, {"experimental": [], "verbose": 0}
    )
    try:
        brackets = engine.compute_pairing(False)
    except GacruxNoLegalPairing:
        raise Refusal(
            f"There is no legal pairing for round {len(sheet.rounds) + 1}: "
            f"{_obstacle(sheet, engine.opponents)}."
        ) from None
    pairs = sorted((p for bracket in brackets for p in bracket["pairs"]), key=lambda p: p["board"])
    return Round(
        tuple(Board(p["w"], p["b"]) for p in pairs if p["b"]),
        {p["w"]: Bye.PAIRING for p in pairs if not p["b"]} | sheet.excused(),
    )


def _obstacle(sheet: Sheet, edges: list[list[dict[str, Any]]]) -> str:
    """`edges[a][b]` is gacrux's word on whether two may meet, where player 0 is the bye."""
    excused = sheet.excused()
    present = [entrant for entrant in sheet.entrants if entrant.number not in excused]
    cards = sheet.cards()
    unmet = {
        entrant.number: {other.number for other in present if other is not entrant}
        - {cell.opponent for cell in cards[entrant.number] if cell.played}
        for entrant in present
    }
    odd = len(present) % 2
    if not any(unmet.values()):
        return "the players available have all played each other"
    if odd and not any(edges[0][entrant.number]["canmeet"] for entrant in present):
        return "somebody must have the bye, but all have had one, or a point without playing"
    for entrant in present:
        if not any(edge["canmeet"] for edge in edges[entrant.number][:-1]):
            why = (
                "has played, must be kept apart from, or needs the same colour as"
                if unmet[entrant.number]
                else "has played"
            )
            bye = ", and cannot have the bye" if odd else ""
            return f"{entrant.name} {why} everyone else available{bye}"
    return (
        "every way of pairing would repeat a game"
        + (", give a second bye" if odd else "")
        + (", bring together two who must be kept apart" if sheet.apart else "")
        + " or match two players who must both have the same colour"
    )


def tournament(sheet: Sheet) -> dict[str, Any]:
    """The sheet as gacrux's own readers would give it."""
    games: list[dict[str, Any]] = []
    for number, round_ in enumerate(sheet.rounds, 1):
        for board in round_.boards:
            assert board.result
            letters = _RESULTS[board.result]
            games.append(
                {
                    "round": number,
                    "white": {"cid": board.white, "result": letters[0]},
                    "black": {"cid": board.black, "result": letters[1]},
                    "played": board.result.played,
                }
            )
        games.extend(
            {
                "round": number,
                "white": {"cid": player, "result": _BYES[bye]},
                "black": None,
                "played": bye is Bye.PAIRING,
            }
            for player, bye in round_.byes.items()
        )
    excused = sheet.excused()
    return {
        "tournamentType": "Swiss",
        "teamTournament": False,
        "numRounds": sheet.total_rounds,
        "currentRound": len(sheet.rounds),
        "topColor": sheet.first_colour[0],
        "scoreSystem": {"game": _POINTS},
        "competitors": [
            {"cid": entrant.number, "present": entrant.number not in excused, "random": 0}
            for entrant in sheet.entrants
        ],
        "gameList": games,
        "prohibited": [
            {"firstRound": 1, "lastRound": sheet.total_rounds, "competitors": sorted(players)}
            for players in sheet.apart
        ],
    }
