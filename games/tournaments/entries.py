"""Joining and leaving. Each action raises Refusal, and then changes nothing."""

from django.db.models import Max, Q, QuerySet
from django.utils.translation import gettext as _

from accounts import access
from accounts.models import User
from games.live.cards import RatingBook, people
from games.live.chat import plain_text
from games.models import Board, Entrant, Ruling, Tournament
from games.models.tournament import MAX_ENTRANTS, MAX_RATING, MAX_ROUND_ROBIN_ENTRANTS
from games.rules.game import Refusal
from games.tournaments import kinds, rights
from games.tournaments.changes import (
    changing,
    log,
    move_on,
    require_arbiter,
    require_self_or_arbiter,
    require_unfinished,
    require_unmuted,
)

MAX_NAME_LENGTH = 100
Status = Entrant.Status


def why_not_join(user: rights.Visitor, tournament: Tournament) -> str | None:
    """For someone who has not entered."""
    if not isinstance(user, User):
        return _("Sign in to join.")
    return _why_closed(tournament) or _why_not_admitted(tournament, user)


def join(tournament: Tournament, user: User) -> Entrant:
    """Also late, and to return after withdrawing. Joining twice is joining once."""
    with changing(tournament.pk) as tournament:
        entrant = tournament.entrants.filter(user=user).first()
        if entrant and entrant.status == Status.REMOVED:
            raise Refusal(_("The arbiter has removed you from this tournament."))
        return _bring_back(tournament, entrant) if entrant else _enter_account(tournament, user)


def add_account(tournament: Tournament, name: str, *, by: User) -> Entrant:
    require_arbiter(tournament, by)
    if not rights.is_organiser(by):  # since an entrant is pulled to the board
        raise Refusal(_("People with accounts must join by themselves. Send them the link."))
    user = User.objects.named(name).exclude(access.hidden_from(access.role_of(by))).first()
    if user is None:
        raise Refusal(_("There is nobody of that name."))
    with changing(tournament.pk) as tournament:
        if tournament.entrants.filter(user=user).exists():
            raise Refusal(_("%s has entered already.") % user.name)
        entrant = _enter_account(tournament, user)
        log(tournament, by, Ruling.Action.ADD, entrant=entrant)
        return entrant


def add_class(tournament: Tournament, *, by: User) -> int:
    """Enter every pupil of its class who has not entered and is not banned. Returns how many."""
    require_arbiter(tournament, by)
    if tournament.classroom_id is None:
        raise Refusal(_("This tournament is not for a class."))
    with changing(tournament.pk) as tournament:
        pupils = User.objects.filter(pupil__classroom=tournament.classroom_id)
        new = pupils.exclude(tournament_entries__tournament=tournament).order_by("name_key")
        ids = [user.pk for user in new if user.is_active]
        entrants = _enter(tournament, _entrants_for(tournament, ids))
        Ruling.objects.bulk_create(
            Ruling(tournament=tournament, by=by, action=Ruling.Action.ADD, entrant=entrant)
            for entrant in entrants
        )
        return len(entrants)


def add_name(tournament: Tournament, name: str, *, rating: int = 0, by: User | None) -> Entrant:
    """Someone with no account, all of whose games are over the board."""
    require_arbiter(tournament, by)
    require_unmuted(by)
    if tournament.is_arena:
        raise Refusal(_("An arena is played on the site, so everyone in it needs an account."))
    if not 0 <= rating <= MAX_RATING:
        raise Refusal(_("A rating is from 0 to %d.") % MAX_RATING)
    with changing(tournament.pk) as tournament:
        name = _unused_name(name, tournament.entrants.all())
        [entrant] = _enter(tournament, [Entrant(name=name, rating=rating)])
        log(tournament, by, Ruling.Action.ADD, entrant=entrant)
        return entrant


def rename(entrant: Entrant, name: str, *, by: User | None) -> Entrant:
    """Someone with no account. Also after the finish, and in the games that were typed in."""
    require_arbiter(entrant.tournament, by)
    require_unmuted(by)
    with changing(entrant.tournament_id) as tournament:
        entrant = fresh(entrant)
        if not entrant.name:
            raise Refusal(_("Only someone who was entered without an account can be renamed."))
        name = _unused_name(name, tournament.entrants.exclude(pk=entrant.pk))
        if name != entrant.name:
            entrant.name = name
            entrant.save(update_fields=["name"])
            kinds.rename_in_games(tournament, entrant)
            log(tournament, by, Ruling.Action.RENAME, entrant=entrant)
        return entrant


def withdraw(entrant: Entrant, *, by: User | None) -> None:
    """By themselves or the arbiter. In an arena this is a pause. A game in progress plays on."""
    own = require_self_or_arbiter(entrant, by)
    with changing(entrant.tournament_id) as tournament:
        require_unfinished(tournament)
        entrant = fresh(entrant)
        if entrant.status in (Status.PLAYING, Status.ABSENT):
            if not own:
                log(tournament, by, Ruling.Action.WITHDRAW, entrant=entrant)
            take_out(tournament, entrant, Status.WITHDRAWN)


def remove(entrant: Entrant, *, by: User | None) -> None:
    """As `withdraw`, but they cannot return by themselves."""
    require_arbiter(entrant.tournament, by)
    with changing(entrant.tournament_id) as tournament:
        require_unfinished(tournament)
        entrant = fresh(entrant)
        if entrant.status != Status.REMOVED:
            log(tournament, by, Ruling.Action.REMOVE, entrant=entrant)
            take_out(tournament, entrant, Status.REMOVED)


def bring_back(entrant: Entrant, *, by: User | None) -> None:
    """The arbiter undoes a withdrawal, an absence or a removal."""
    require_arbiter(entrant.tournament, by)
    with changing(entrant.tournament_id) as tournament:
        entrant = fresh(entrant)
        if entrant.is_playing:
            return
        if entrant.user_id and by and not rights.is_organiser(by):
            # Nobody is pulled to a board against their will, so this only lets them join again.
            if entrant.status != Status.REMOVED:
                raise Refusal(_("People with accounts must return by themselves."))
            require_unfinished(tournament)
            log(tournament, by, Ruling.Action.RETURN, entrant=entrant)
            take_out(tournament, entrant, Status.WITHDRAWN)
        else:
            _bring_back(tournament, entrant)
            log(tournament, by, Ruling.Action.RETURN, entrant=entrant)


def take_out(tournament: Tournament, entrant: Entrant, status: Entrant.Status) -> None:
    """Call while changing the tournament."""
    if not tournament.round and (status == Status.WITHDRAWN or entrant.user_id is None):
        entrant.delete()
        return
    entrant.status = status
    if not tournament.round:
        entrant.number = None
    entrant.save(update_fields=["status", "number"])
    waiting = tournament.boards.filter(Board.PENDING, game=None, over_the_board=False)
    waiting.filter(white=entrant).update(result=Board.Result.BLACK_BY_FORFEIT, forfeit_ms=None)
    waiting.filter(black=entrant).update(result=Board.Result.WHITE_BY_FORFEIT, forfeit_ms=None)
    move_on(tournament)


def withdraw_the_shut_out(tournament: Tournament) -> None:
    """Those who have been banned, deleted or moved to another class since they entered."""
    # A row with neither a user nor a name is what a deleted user leaves.
    accounts = tournament.entrants.filter(Q(user__isnull=False) | Q(name=""), status=Status.PLAYING)
    users = dict(accounts.values_list("pk", "user"))
    out = rights.shut_out(tournament, [pk for pk in users.values() if pk])
    if gone := [pk for pk, user_id in users.items() if user_id is None or user_id in out]:
        with changing(tournament.pk) as tournament:
            for entrant in [] if tournament.is_over else accounts.filter(pk__in=gone):
                take_out(tournament, entrant, Status.WITHDRAWN)


def fresh(entrant: Entrant) -> Entrant:
    if (found := Entrant.objects.filter(pk=entrant.pk).first()) is None:
        raise Refusal(_("That player is no longer in this tournament."))
    return found


def _unused_name(typed: str, others: QuerySet[Entrant]) -> str:
    if len(typed) > MAX_NAME_LENGTH or not (name := plain_text(typed)):
        raise Refusal(_("A name has 1 to %d characters.") % MAX_NAME_LENGTH)
    if name.casefold() in map(str.casefold, others.values_list("name", flat=True)):
        raise Refusal(_("%s has entered already.") % name)
    return name


def _why_closed(tournament: Tournament, newcomers: int = 1) -> str | None:
    if tournament.is_over:
        return _("This tournament is over.")
    if tournament.is_round_robin and tournament.round:
        return _("A round robin takes nobody new once it has started.")
    if tournament.is_swiss and tournament.round >= tournament.rounds:
        return _("The last round has been paired.")
    most = MAX_ROUND_ROBIN_ENTRANTS if tournament.is_round_robin else MAX_ENTRANTS
    counted = tournament.entrants.exclude(status=Status.REMOVED, number=None)
    if counted.count() + newcomers > most:
        return _("This tournament has room for only %d players.") % most
    return None


def _why_not_admitted(tournament: Tournament, user: User) -> str | None:
    if not user.is_active:
        return _("%s cannot play at present.") % user.name
    return rights.why_not_admitted(tournament, access.role_of(user), guest=user.is_guest)


def _enter_account(tournament: Tournament, user: User) -> Entrant:
    if reason := _why_not_admitted(tournament, user):
        raise Refusal(reason)
    return _enter(tournament, _entrants_for(tournament, [user.pk]))[0]


def _entrants_for(tournament: Tournament, user_ids: list[int]) -> list[Entrant]:
    book = RatingBook(people(user_ids).values())
    ratings = ((pk, book.find(pk, tournament.kind, tournament.terms)) for pk in user_ids)
    return [
        Entrant(user_id=pk, rating=min(max(round(rating.value), 0), MAX_RATING) if rating else 0)
        for pk, rating in ratings
    ]


def _enter(tournament: Tournament, entrants: list[Entrant]) -> list[Entrant]:
    if reason := _why_closed(tournament, len(entrants)):
        raise Refusal(reason)
    for number, entrant in enumerate(entrants, start=_next_number(tournament)):
        entrant.tournament, entrant.number = tournament, number if tournament.round else None
    return Entrant.objects.bulk_create(entrants)


def _next_number(tournament: Tournament) -> int:
    return (tournament.entrants.aggregate(last=Max("number"))["last"] or 0) + 1


def _bring_back(tournament: Tournament, entrant: Entrant) -> Entrant:
    require_unfinished(tournament)
    if entrant.is_playing:
        return entrant
    if entrant.user is None and not entrant.name:
        raise Refusal(_("That account has been deleted."))
    if entrant.user and (reason := _why_not_admitted(tournament, entrant.user)):
        raise Refusal(reason)
    if entrant.number is None:  # removed before the start, so this is a new entry
        if reason := _why_closed(tournament):
            raise Refusal(reason)
        entrant.number = _next_number(tournament) if tournament.round else None
    entrant.status = Status.PLAYING
    entrant.save(update_fields=["status", "number"])
    return entrant
