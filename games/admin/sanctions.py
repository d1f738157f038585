"""The actions that moderators take against people."""

from collections.abc import Callable
from datetime import timedelta
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts import moderation
from accounts.models import User
from accounts.models.user import MAX_REASON_LENGTH
from games.admin.asking import LineField, answers, ask
from games.admin.base import SiteAdmin, actor, may_disconnect, may_manage
from games.live import refunds

UNITS = {"minutes": _("minutes"), "hours": _("hours"), "days": _("days"), "": _("for good")}
PERIODS = {"": _("All their games"), "30": _("The last 30 days"), "7": _("The last 7 days")}


class ReasonForm(forms.Form):
    reason = LineField(
        label=_("Reason, which they will see"), required=False, max_length=MAX_REASON_LENGTH
    )


class WarningForm(forms.Form):
    reason = LineField(label=_("The warning, which they will see"), max_length=MAX_REASON_LENGTH)


class LengthWidget(forms.MultiWidget):
    def __init__(self) -> None:
        count = forms.NumberInput({"aria-label": _("How many"), "min": 1, "class": "count"})
        unit = forms.Select({"aria-label": _("Of what")}, list(UNITS.items()))
        super().__init__({"count": count, "unit": unit})

    def decompress(self, value: Any) -> list[Any]:
        return [1, "days"]


class LengthField(forms.MultiValueField):
    """A timedelta, or None for good."""

    widget = LengthWidget

    def __init__(self) -> None:
        count = forms.IntegerField(min_value=1, max_value=9999, required=False)
        unit = forms.ChoiceField(choices=list(UNITS.items()), required=False)
        super().__init__([count, unit], label=_("How long"), required=False)

    def compress(self, data_list: list[Any]) -> timedelta | None:
        count, unit = data_list or (None, "")
        if unit and not count:
            raise forms.ValidationError(_("Say how many %s.") % UNITS[unit])
        return timedelta(**{unit: count}) if unit and count else None


class MuteForm(ReasonForm):
    length = LengthField()


class BanForm(MuteForm):
    address_too = forms.BooleanField(
        label=_("Also refuse new guests and accounts from their address for a day"),
        required=False,
        help_text=_("A whole school or club may share one address. Its accounts can still play."),
    )


class RefundForm(forms.Form):
    days = forms.TypedChoiceField(
        label=_("Which games"), choices=list(PERIODS.items()), coerce=int, required=False
    )


class SanctionsAdmin(SiteAdmin[User]):
    actions = ["warn", "mute", "kick", "ban", "lift_mute", "lift_ban", "refund"]

    def has_moderate_permission(self, request: HttpRequest) -> bool:
        may = request.user.has_perm("accounts.moderate_user")
        return may or super().has_moderate_permission(request)

    def has_refund_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("games.add_refund")

    def actions_on(self, request: HttpRequest, obj: User) -> list[str]:
        if obj == request.user or obj.is_deleted or not may_manage(request, obj):
            return []
        muting = "lift_mute" if obj.is_muted else "mute"
        return ["warn", muting, "kick", "ban" if obj.is_active else "lift_ban", "refund"]

    @admin.action(description=_("Warn"), permissions=["moderate"])
    def warn(self, request: HttpRequest, users: QuerySet[User]) -> HttpResponse | None:
        effect = _("They see the warning at once or, if they are away, when they come back.")
        return self._act(request, users, WarningForm, effect, moderation.warn, _("Warned"))

    @admin.action(description=_("Mute"), permissions=["moderate"])
    def mute(self, request: HttpRequest, users: QuerySet[User]) -> HttpResponse | None:
        effect = _("They can still play, but not chat or import games.")
        return self._act(request, users, MuteForm, effect, moderation.mute, _("Muted"))

    @admin.action(description=_("Kick"), permissions=["moderate"])
    def kick(self, request: HttpRequest, users: QuerySet[User]) -> HttpResponse | None:
        effect = _("They are disconnected at once, and may come straight back.")
        return self._act(
            request, users, ReasonForm, effect, moderation.kick, _("Kicked"), disconnects=True
        )

    @admin.action(description=_("Ban"), permissions=["moderate"])
    def ban(self, request: HttpRequest, users: QuerySet[User]) -> HttpResponse | None:
        def ban(user: User, **terms: Any) -> None:
            if not moderation.ban(user, **terms) and terms["address_too"]:
                text = _("%s has not logged in for a day, so their address is not known.")
                self.message_user(request, text % user, messages.WARNING)

        effect = _("They are disconnected, and kept out until the ban ends or is lifted.")
        return self._act(request, users, BanForm, effect, ban, _("Banned"), disconnects=True)

    @admin.action(description=_("Lift the mute"), permissions=["moderate"])
    def lift_mute(self, request: HttpRequest, users: QuerySet[User]) -> HttpResponse | None:
        effect, muted = _("They may chat again."), users.filter(is_muted=True)
        return self._act(request, muted, ReasonForm, effect, moderation.lift_mute, _("Mute lifted"))

    @admin.action(description=_("Lift the ban"), permissions=["moderate"])
    def lift_ban(self, request: HttpRequest, users: QuerySet[User]) -> HttpResponse | None:
        effect = _("They may come back, and so may new players from their address.")
        banned = users.filter(is_active=False)
        return self._act(request, banned, ReasonForm, effect, moderation.lift_ban, _("Ban lifted"))

    @admin.action(description=_("Refund their opponents"), permissions=["refund"])
    def refund(self, request: HttpRequest, users: QuerySet[User]) -> HttpResponse | None:
        def refund(cheat: User, *, by: User, days: int | None) -> None:
            since = timezone.now() - timedelta(days=days) if days else None
            refunded = refunds.refund(cheat, since=since, by=by)
            self.message_user(request, _("Refunded: %s.") % str(refunded))
            if refunds.losses_to(cheat, since).filter(user=by).exists():
                text = _("Only an admin can refund your own games.")
                self.message_user(request, text, messages.WARNING)

        effect = _(
            "For a cheat. Everyone who lost rating points to them gets those back, and is told "
            "so without the cheat's name. No game is refunded twice. This cannot be undone."
        )
        return self._act(request, users, RefundForm, effect, refund, None)

    def _act(
        self,
        request: HttpRequest,
        users: QuerySet[User],
        question: type[forms.Form],
        effect: StrOrPromise,
        act: Callable[..., object],
        done: StrOrPromise | None,
        *,
        disconnects: bool = False,
    ) -> HttpResponse | None:
        """Ask the question, and then call `act` on each user with the answers."""
        form = question(answers(request))
        if not form.is_valid() and users.exists():
            return ask(self, request, users, form, explanation=effect)
        chosen = list(users)
        others = [user for user in chosen if user != request.user]
        managed = [user for user in others if may_manage(request, user)]
        allowed = [user for user in managed if not disconnects or may_disconnect(request, user)]
        if not chosen:
            self.message_user(request, _("There was nothing to lift."), messages.WARNING)
        if len(others) < len(chosen):
            self.message_user(request, _("You cannot do that to yourself."), messages.WARNING)
        if len(managed) < len(others):
            self.message_user(request, _("Only an admin can do that to staff."), messages.WARNING)
        if len(allowed) < len(managed):
            text = _("You cannot do that to someone while you are playing them.")
            self.message_user(request, text, messages.WARNING)
        for user in allowed:
            act(user, by=actor(request), **form.cleaned_data)
        if allowed and done:
            whom = allowed[0].name if len(allowed) == 1 else _("%d people") % len(allowed)
            self.message_user(request, f"{done}: {whom}.", messages.SUCCESS)
        return None
