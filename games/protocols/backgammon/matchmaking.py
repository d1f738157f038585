"""What the messages that lead to a match do. Handlers raise Refusal to refuse."""

from typing import Any

import msgspec
from msgspec.structs import replace

from accounts import access
from games.bots.backgammon import availability
from games.live import closing, invites, presence, records, seeks, starts
from games.live.cards import SeekCard, game_cards, seek_cards
from games.live.matches import host
from games.live.starts import Offer
from games.live.worker import Worker
from games.models import Game, Invite
from games.protocols.backgammon import render, replies, requests
from games.protocols.backgammon.session import Session
from games.rules.backgammon import KIND
from games.rules.backgammon.terms import Terms
from games.rules.game import Refusal, other

Asking = requests.Seek | requests.Join | requests.Rematch


async def ask(worker: Worker, session: Session, request: Asking) -> None:
    presenter = session.greeted
    now_ms = await worker.pulse.fresh_now_ms()
    if waiting := await presenter.visit.request(_ask, request, session.ticket, now_ms):
        presenter.send(render.seeking(waiting))
    await presenter.visit.hear_news()


async def cancel(session: Session) -> replies.Cancelled:
    if session.presenter and session.presenter.visit.person:
        await session.presenter.visit.request(closing.withdraw_all, KIND)
    return replies.Cancelled()


def _ask(user_id: int, request: Asking, own: host.Ticket | None, now_ms: int) -> SeekCard | None:
    """Returns the seek, if one is left waiting."""
    if own is None or host.is_spent(user_id, own.tip):
        raise Refusal(host.NO_TIP)
    ticket: dict[str, Any] = msgspec.to_builtins(own)
    match request:
        case requests.Join(seek_id):
            seeks.accept(user_id, seek_id, KIND, now_ms, ticket)
            return None
        case requests.Rematch():
            return _rematch(user_id, ticket, now_ms)
    terms = msgspec.to_builtins(request.terms)
    offer = Offer(KIND, terms, rated=request.rated is not False, ticket=ticket)
    if request.vs_bot:
        _play_bot(user_id, request.level, offer, now_ms)
        return None
    return _seek(user_id, offer, now_ms, private=bool(request.private))


def _seek(user_id: int, offer: Offer, now_ms: int, *, private: bool) -> SeekCard | None:
    seek_id = seeks.post(user_id, offer, private=private, now_ms=now_ms)
    return next(iter(seek_cards(Invite.objects.open().filter(pk=seek_id))), None)


def _play_bot(user_id: int, level: str, offer: Offer, now_ms: int) -> None:
    if availability.ENGINE is None:
        raise Refusal("this server has no backgammon engine")
    ticket = msgspec.to_builtins(host.BotTicket(availability.ENGINE))
    starts.against_computer(user_id, level, offer, now_ms, ticket)


def _rematch(user_id: int, ticket: dict[str, Any], now_ms: int) -> SeekCard | None:
    latest = Game.objects.filter(pk=records.latest_game_id(user_id, KIND))
    last = next(iter(game_cards(latest)), None)
    if last is None:
        raise Refusal("there is no match to play again")
    opponent = last.players[other(last.seat_of(user_id) or 0)]
    terms = msgspec.to_builtins(msgspec.convert(last.terms, Terms))
    offer = Offer(KIND, terms, ticket=ticket)
    if opponent.bot:
        _play_bot(user_id, opponent.bot, offer, now_ms)
    elif (
        opponent.playing
        or not presence.is_present(opponent.id, KIND)
        or not access.may_play(user_id, opponent.id)  # which is made to look the same
    ):
        # As it was asked for: a match with a guest is unrated whatever its seek said.
        asked = Invite.objects.filter(pk=last.id).values_list("rated", flat=True).first()
        return _seek(
            user_id, replace(offer, rated=last.rated or bool(asked)), now_ms, private=False
        )
    else:
        invites.rematch(user_id, last.id, KIND, now_ms, ticket)
    return None
