"""What the messages that lead to a match do. Handlers raise Refusal to refuse."""

from typing import Any

import msgspec

from games.bots.backgammon import availability
from games.live import closing, hosts, invites, records, seeks, starts
from games.live.cards import SeekCard, seek_cards
from games.live.matches import host
from games.live.starts import Offer
from games.live.worker import Worker
from games.models import Game, Invite
from games.protocols.backgammon import render, replies, requests
from games.protocols.backgammon.session import Session
from games.rules.backgammon import KIND
from games.rules.backgammon.terms import Terms
from games.rules.game import Refusal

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
        starts.against_computer(user_id, request.level, offer, now_ms, _bots_ticket())
        return None
    return _seek(user_id, offer, now_ms, private=bool(request.private))


def _seek(user_id: int, offer: Offer, now_ms: int, *, private: bool) -> SeekCard | None:
    seek_id = seeks.post(user_id, offer, private=private, now_ms=now_ms)
    return next(iter(seek_cards(Invite.objects.open().filter(pk=seek_id))), None)


def _bots_ticket() -> hosts.Ticket:
    engine = availability.ENGINE
    return msgspec.to_builtins(host.BotTicket(engine)) if engine else None


def _rematch(user_id: int, ticket: dict[str, Any], now_ms: int) -> SeekCard | None:
    last = Game.objects.filter(pk=records.latest_game_id(user_id, KIND)).first()
    if last is None:
        raise Refusal("there is no match to play again")
    if last.ended_at is None:
        raise starts.already_playing()
    try:
        invites.rematch(user_id, last.id, KIND, now_ms, ticket, _bots_ticket())
    except starts.OutOfReach:
        terms = msgspec.to_builtins(msgspec.convert(last.terms, Terms))
        # As it was asked for: a match with a guest is unrated whatever its seek said.
        rated = last.rated or Invite.objects.filter(pk=last.id, rated=True).exists()
        return _seek(user_id, Offer(KIND, terms, rated=rated, ticket=ticket), now_ms, private=False)
    return None
