"""Every game begins here."""

from collections.abc import Collection, Sequence
from secrets import choice
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _
from msgspec import Struct

from accounts import access, joining, sql
from accounts.models import Policy
from games.live import closing, hosts, journal, lobby, news, presence
from games.live.cards import NO_USER, GameCard, Person, RatingBook, people, stand_in
from games.live.records import make_row
from games.models import Game, Invite, Presence, Seat
from games.models.game import is_game_id, new_game_id
from games.rules.catalogue import RULES
from games.rules.game import SEATS, Began, Refusal

_ACCEPT = "UPDATE games_invite SET status = %s, invitee_id = %s WHERE id = %s"
_OPEN = """
    SELECT invitee_id, inviter_id FROM games_invite
    WHERE id = %s AND status = 'open' AND kind = %s AND expires_ms > %s
"""


class Offer(Struct, frozen=True):
    """The game that someone asks for."""

    kind: str
    terms: dict[str, Any]
    seat: int | None = None  # their own, unless they leave it to chance
    spectating: bool = True
    rated: bool = False
    ticket: hosts.Ticket = None

    @classmethod
    def of(cls, invite: Invite) -> "Offer":
        return cls(
            invite.kind,
            invite.terms,
            invite.inviter_seat,
            invite.spectating,
            invite.rated,
            invite.ticket,
        )

    def card(self, game_id: str, asker: Person, opponent: Person, book: RatingBook) -> GameCard:
        """It is rated only between two accounts or, where guests have ratings, two guests."""
        seat = choice(RULES[self.kind].ASKERS_SEATS) if self.seat is None else self.seat
        players = (asker, opponent) if seat == 0 else (opponent, asker)
        first, second = (book.find(player.id, self.kind, self.terms) for player in players)
        rated = self.rated and None not in (first, second) and asker.guest == opponent.guest
        return GameCard(
            game_id, self.kind, self.terms, self.spectating, players, rated, (first, second)
        )


class OutOfReach(Refusal):
    """The other person cannot play now."""


class Barred(OutOfReach):
    """The two may not meet. The message does not give that away, and nor may one put for it."""


class Gone(Refusal):
    """An offer is no longer open."""

    def __init__(self) -> None:
        super().__init__(_("That offer has been taken, withdrawn, or has expired."))


def nobody() -> Barred:
    """Also for a hidden pupil."""
    return Barred(_("There is nobody of that name."))


def already_playing() -> Refusal:
    return Refusal(_("You are already in a game."))


def claim(kind: str, user_id: int, *others: int) -> tuple[list[Person], list[Invite]]:
    """People who are free to play, locked so that none can begin another game meanwhile.

    Also their open invites and seeks, locked too, since a start closes them all.
    """
    return _claim_people(kind, user_id, *others), closing.open_offers([user_id, *others], lock=True)


def who_offers(invite_id: str, kind: str, now_ms: int, *, to: int | None) -> int:
    """The id of whoever made that invite, or with `to` None that seek. Raises Gone."""
    if is_game_id(invite_id):
        for invitee_id, inviter_id in sql.rows(_OPEN, [invite_id, kind, now_ms]):
            if invitee_id == to:
                return int(inviter_id)
    raise Gone


def take_up(
    kind: str, user_id: int, other_id: int, *invite_ids: str
) -> tuple[list[Person], list[Invite], list[Invite]]:
    """Claim two people, and accept these offers, each for the one who did not make it.

    Returns the two, these offers and their others. The offers are as they stand under the lock:
    until then, a ticket could be replaced.
    """
    pair, theirs = claim(kind, user_id, other_id)
    still_open = {invite.pk: invite for invite in theirs}
    if not still_open.keys() >= set(invite_ids):
        raise Gone
    taken = [still_open.pop(pk) for pk in invite_ids]
    for invite in taken:
        invite.status = Invite.Status.ACCEPTED
        invite.invitee_id = other_id if invite.inviter_id == user_id else user_id
        sql.write(_ACCEPT, [invite.status, invite.invitee_id, invite.pk])
    return pair, taken, list(still_open.values())


def _claim_people(kind: str, user_id: int, *others: int) -> list[Person]:
    ids = [user_id, *others]
    _lock_people(ids)
    found = people(ids)
    if len(found) != len(ids):
        raise nobody()
    # First, since nothing comes before the refusal of a name that nobody has.
    if not all(access.may_see(found[user_id].role, found[pk].role) for pk in others):
        raise nobody()
    if found[user_id].playing:
        raise already_playing()
    # A guest who was allowed to finish a game is online for a moment after it.
    guests = {pk for pk in ids if found[pk].guest}
    shut_out = guests if guests and not Policy.current().admits_guests else set()
    if user_id in shut_out:
        raise Refusal(str(joining.NO_GUESTS))
    for other in (found[pk] for pk in others):
        offline = _("%s is not online.") % other.name
        if not access.may_meet(found[user_id].role, other.role):
            raise Barred(
                _("You can play only your class and its teachers.")
                if found[user_id].role.shelter
                else offline
            )
        if access.are_kept_apart(user_id, other.id):
            raise Barred(offline)
        if other.id in shut_out or not presence.is_present(other.id, kind):
            raise OutOfReach(offline)
        if other.playing:
            raise OutOfReach(_("%s is in a game.") % other.name)
    return [found[pk] for pk in ids]


def start(
    game_id: str,
    offer: Offer,
    pair: Sequence[Person],
    now_ms: int,
    ticket: hosts.Ticket = None,
    others: Sequence[Invite] = (),
) -> GameCard:
    """Call in the transaction that claimed the pair: who made the offer, and who has `ticket`.

    It closes the `others`, which are the rest of the offers that were claimed with them.
    """
    card = _set_up(game_id, offer, pair, RatingBook(pair), ticket)
    _store([card], others, now_ms, pair[0].id)
    return card


def claim_the_free(kind: str, user_ids: Collection[int]) -> tuple[dict[int, Person], list[Invite]]:
    """Those of them who are online and in no game, and all their offers, locked as by `claim`."""
    _lock_people(user_ids)
    offers = closing.open_offers(user_ids, lock=True)
    online = Presence.objects.filter(user__in=user_ids, kind=kind).values_list("user", flat=True)
    free = {pk: person for pk, person in people(set(online)).items() if not person.playing}
    return free, offers


def start_arranged(
    games: Sequence[tuple[Offer, Person, Person]], offers: Sequence[Invite], now_ms: int
) -> list[GameCard]:
    """Games that neither player asked for, in as many queries as one. Claim the players first."""
    book = RatingBook(person for _offer, *pair in games for person in pair)
    cards = [_set_up(new_game_id(), offer, pair, book) for offer, *pair in games]
    if cards:
        _store(cards, offers, now_ms, NO_USER)
    return cards


def _set_up(
    game_id: str,
    offer: Offer,
    pair: Sequence[Person],
    book: RatingBook,
    ticket: hosts.Ticket = None,
) -> GameCard:
    asker, opponent = pair
    card = offer.card(game_id, asker, opponent, book)
    tickets = (offer.ticket, ticket) if card.players[0] is asker else (ticket, offer.ticket)
    return hosts.set_up(card, tickets)


def _store(cards: list[GameCard], offers: Sequence[Invite], now_ms: int, asker_id: int) -> None:
    [(outages,)] = sql.rows("SELECT outages FROM games_siteclock")
    began = Began(outages)
    games, seats, rows, told = [], [], [], []
    for card in cards:
        rules = RULES[card.kind]
        game = Game(
            id=card.id,
            kind=card.kind,
            terms=card.terms,
            pool=rules.pool(card.terms),
            rated=card.rated,
            spectating=card.spectating,
            begun_by=asker_id or card.players[0].id,
        )
        games.append(game)
        seats += [_seat(game, card, number) for number in SEATS]
        rows.append(make_row(card.id, 0, now_ms, [began], rules.begin(card.terms, now_ms)))
        user_ids = [player.id for player in card.players if player.id != NO_USER]
        told.append((news.Started(card.id, asker_id, card.kind), user_ids))
    Game.objects.bulk_create(games)
    Seat.objects.bulk_create(seats)
    journal.append(rows)

    seated = {pk for _news, to in told for pk in to}
    theirs = [offer for offer in offers if not seated.isdisjoint(offer.concerns)]
    closing.close_locked(theirs, Invite.Status.BUSY)
    news.post_each(told)
    lobby.announce_change()


def _lock_people(user_ids: Collection[int]) -> None:
    if user_ids and (lock := sql.locking("NO KEY UPDATE")):
        query = (
            f"SELECT 1 FROM accounts_user WHERE id IN ({sql.marks(user_ids)}) ORDER BY id {lock}"
        )
        sql.rows(query, list(user_ids))


@transaction.atomic
def against_computer(
    user_id: int, level: str, offer: Offer, now_ms: int, ticket: hosts.Ticket = None
) -> GameCard:
    [player], others = claim(offer.kind, user_id)
    return start(new_game_id(), offer, [player, stand_in(bot=level)], now_ms, ticket, others)


def _seat(game: Game, card: GameCard, number: int) -> Seat:
    player, rating = card.players[number], card.ratings[number]
    seat = Seat(game=game, number=number, started_at=game.started_at, bot=player.bot or "")
    if player.id != NO_USER:
        seat.user_id = player.id
    if rating:
        seat.rating, seat.deviation = rating.value, rating.deviation
        seat.volatility, seat.experience = rating.volatility, rating.experience
    return seat
