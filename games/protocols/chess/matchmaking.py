"""What the packets that lead to a game do. Handlers raise Refusal to refuse."""

from random import SystemRandom

import msgspec
from django.utils.translation import gettext as _

from games.live import invites, seeks, starts
from games.live.cards import GameCard
from games.live.worker import Worker
from games.protocols.chess import render, replies, requests
from games.protocols.chess.presenter import Presenter
from games.rules.chess import KIND, terms
from games.rules.game import Refusal

SEATS = {"RANDOM": None, "WHITE": 0, "BLACK": 1}


class Matchmaking:
    def __init__(self, worker: Worker, presenter: Presenter) -> None:
        self._pulse = worker.pulse
        self._presenter = presenter

    async def handle(self, packet: requests.Request) -> None:
        request, now_ms = self._presenter.visit.request, await self._pulse.fresh_now_ms()
        match packet:
            case requests.CreateGameC2S(cpu_opponent=True):
                level = _choice("difficulty", packet.difficulty, "MEDIUM", "EASY", "HARD").lower()
                self._created(await request(starts.against_computer, level, _offer(packet), now_ms))
            case requests.CreateGameC2S(requested_opponent=name):
                if not name:
                    raise Refusal(_("Name an opponent."))
                self._created(await request(invites.send, name, _offer(packet), now_ms))
            case requests.RematchC2S(game_id):
                self._created(await request(invites.rematch, game_id, KIND, now_ms))
            case requests.InviteResponseC2S(game_id, accept=True):
                await request(invites.accept, game_id, KIND, now_ms)
            case requests.InviteResponseC2S(game_id):
                await request(invites.decline, game_id)
            case requests.WithdrawInviteC2S(offer_id) | requests.CancelSeekC2S(offer_id):
                await request(invites.withdraw, offer_id)
            case requests.SeekC2S(private=private):
                offer = _offer(packet)
                self._sought(await request(seeks.post, offer, private=bool(private), now_ms=now_ms))
            case requests.AcceptSeekC2S(seek_id):
                await request(seeks.accept, seek_id, KIND, now_ms)
        await self._presenter.visit.hear_news()

    def _created(self, card: GameCard) -> None:
        self._presenter.send(replies.CreateGameResultS2C(card.id, None, render.game_info(card)))

    def _sought(self, seek_id: str) -> None:
        result = replies.SeekResultS2C if self._presenter.extended else replies.CreateGameResultS2C
        self._presenter.send(result(seek_id))


def _offer(packet: requests.Proposal) -> starts.Offer:
    clock = packet.clock
    agreed = terms.propose(
        clock=terms.TimeControl(clock.initial, clock.increment) if clock else None,
        seconds_per_move=packet.max_seconds_per_move,
        chess960=_choice("variant", packet.variant, "STANDARD", "CHESS960") == "CHESS960",
        fen=packet.initial_fen,
        random=SystemRandom(),
    )
    return starts.Offer(
        KIND,
        msgspec.to_builtins(agreed),
        seat=SEATS[_choice("ownColor", packet.own_color, *SEATS)],
        spectating=packet.spectating_enabled is not False,
        rated=bool(packet.rated) and not agreed.from_position,
    )


def _choice(field: str, given: str | None, *options: str) -> str:
    """The first option is the default."""
    value = (given or options[0]).upper()
    if value not in options:
        names = {"field": field, "options": ", ".join(options)}
        raise Refusal(_("`%(field)s` is one of %(options)s.") % names)
    return value
