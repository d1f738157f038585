"""Who may ask for a review, and how often."""

from datetime import timedelta

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from accounts.addresses import limit_key
from accounts.models import User
from accounts.throttles import Throttle
from games.live.broadcasts import publish_on_commit
from games.models import Game, Review, Seat
from games.reviews import queue
from games.reviews.catalogue import STUDIES
from games.rules.game import Refusal

BURST = 20
REFILL = timedelta(minutes=15)
WAITING_EACH = 3  # so that nobody fills the queue ahead of the rest


def ask(game: Game, user: User, address: str) -> None:
    """For a game that the user may see. A second request costs nothing. Raises Refusal."""
    if not game.ended_at:
        raise Refusal(_("A game can be reviewed once it is over."))
    reviews = Review.objects.filter(pk=game.pk)
    if reviews.exclude(state=Review.State.FAILED).exists():
        return
    if not STUDIES[game.kind].programs():
        raise Refusal(_("This site has no engine for this game."))
    seats = Seat.objects.filter(user=user)
    if user.is_guest and not seats.filter(game=game).exists():
        raise Refusal(_("A guest can ask for a review of their own games only."))
    if seats.filter(live=True).exists():
        raise Refusal(_("Finish the game that you are playing, then ask again."))
    with transaction.atomic():
        # This locks the budget's row, so one person's requests are counted one at a time.
        _spend(user, address)
        if queue.waiting().filter(asked_by=user).count() >= WAITING_EACH:
            raise Refusal(_("You have %d reviews waiting. Ask when one is done.") % WAITING_EACH)
        reviews.filter(state=Review.State.FAILED).delete()
        _review, created = Review.objects.get_or_create(game=game, defaults={"asked_by": user})
        publish_on_commit(queue.GROUP, queue.ASKED)
        if not created:  # the opponent has just asked
            transaction.set_rollback(True)


def _spend(user: User, address: str) -> None:
    # A new guest costs nothing, so those at one address have one budget between them.
    shared = limit_key(address) if user.is_guest else None
    key = f"reviews at {shared}" if shared else f"reviews for {user.pk}"
    try:
        Throttle(key, BURST, REFILL).spend()
    except ValidationError as error:
        minutes = -(-(error.params or {})["seconds"] // 60)
        raise Refusal(_("That is many reviews. Ask again in %d min.") % minutes) from None
