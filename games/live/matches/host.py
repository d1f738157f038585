"""Starts and ends backgammon matches, as a `games.live.hosts.Host`."""

from collections.abc import Callable
from secrets import token_hex
from typing import Any

import msgspec
from django.utils import timezone
from msgspec import Struct
from msgspec.structs import asdict, replace

from accounts import sql
from games.live.cards import GameCard, Person
from games.live.matches import secrets
from games.models import Game, SealedRecord, Signature, SpentTip
from games.rules.backgammon import record, signing
from games.rules.backgammon.state import MatchState
from games.rules.backgammon.terms import Bot, Header, MatchTerms, Player, Server, Terms
from games.rules.game import Refusal

NO_TIP = "say hello first"


class Ticket(Struct, frozen=True):
    """A person's."""

    pub: str | None
    tip: str


class BotTicket(Struct, frozen=True):
    engine: str


def is_spent(user_id: int, tip: str) -> bool:
    query = "SELECT 1 FROM games_spenttip WHERE user_id = %s AND tip = %s"
    return bool(sql.rows(query, [user_id, tip]))


def set_up(card: GameCard, tickets: tuple[Any, Any]) -> GameCard:
    terms, salt = msgspec.convert(card.terms, Terms), token_hex(32)
    first, second = (_seated(*each, salt) for each in zip(card.players, tickets, strict=True))
    header = Header(
        v=1,
        dice="bg1",
        match_id=card.id,
        created=round(timezone.now().timestamp() * 1000),
        match_length=terms.match_length,
        beavers=terms.beavers,
        auto_double_cap=terms.auto_double_cap,
        rated=card.rated and None not in (first.pub, second.pub),
        clock=terms.timing,
        server=Server(secrets.server_pub(), secrets.server_chain(salt).tip),
        players=(first, second),
    )
    if not header.tips_differ:
        raise Refusal("the two players' tips are the same")
    stored = msgspec.to_builtins(MatchTerms(**asdict(terms), header=header, salt=salt))
    return replace(card, terms=stored, rated=header.rated)


def _seated(person: Person, ticket: Any, salt: str) -> Player:
    if person.bot:
        if ticket is None:
            raise Refusal("this server has no backgammon engine")
        bot = Bot(msgspec.convert(ticket, BotTicket).engine, person.bot)
        return Player(signing.public_key(secrets.bot_key()), secrets.bot_chain(salt).tip, bot)
    own = msgspec.convert(ticket, Ticket)
    if is_spent(person.id, own.tip):
        raise Refusal(NO_TIP)
    SpentTip.objects.create(user_id=person.id, tip=own.tip)
    return Player(own.pub, own.tip, None)


def wind_up(card: GameCard, state: MatchState) -> Callable[[], None]:
    signatures = Signature.objects.filter(game=card.id)
    text = None
    if state.match.outcome:
        sigs = [
            _bots_signatures(state)
            if player.bot
            else dict(signatures.filter(seat=seat).values_list("n", "sig"))
            for seat, player in enumerate(card.players)
        ]
        text = msgspec.json.encode(record.seal(state, sigs, secrets.server_key())).decode()

    def keep() -> None:
        Game.objects.filter(pk=card.id).update(score=state.match.score)
        signatures.delete()
        if text:
            SealedRecord.objects.create(game_id=card.id, text=text)

    return keep


def _bots_signatures(state: MatchState) -> dict[int, str]:
    """All at once: the server holds the key, so nothing would be gained by making them sooner."""
    key = secrets.bot_key()
    messages = map(signing.event_message, state.hashes)
    return {n: signing.sign(key, message) for n, message in enumerate(messages, 1)}
