from datetime import UTC, timedelta
from typing import Any, cast

import msgspec
from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.classes.teachers import classes_of
from accounts.models import Classroom, User
from games.models import Tournament
from games.models.tournament import MAX_ROUNDS
from games.rules.chess.terms import INCREMENT_S, INITIAL_S, Terms, TimeControl
from games.rules.game import Refusal
from games.tournaments import organising, rights

DAY_MINUTES = 24 * 60
System, Audience = Tournament.System, Tournament.Audience


def _minutes(label: Any, least: float, most: float, **options: Any) -> forms.FloatField:
    return forms.FloatField(label=label, min_value=least, max_value=most, **options)


def _model_field(name: str, **options: Any) -> forms.Field:
    return cast(forms.Field, cast(Any, Tournament._meta.get_field(name)).formfield(**options))


class _ClockReading(forms.DateTimeField):
    """Taken as typed, whatever the viewer's zone: `minutes_behind` says whose clock it is."""

    def prepare_value(self, value: Any) -> Any:
        with timezone.override(UTC):
            return super().prepare_value(value)

    def to_python(self, value: Any) -> Any:
        with timezone.override(UTC):
            return super().to_python(value)


class TournamentForm(forms.Form):
    """Creates a tournament, or changes what may still be changed of one."""

    name = _model_field("name")
    description = _model_field(
        "description", label=_("Notes for the players"), widget=forms.Textarea({"rows": 2})
    )
    system = _model_field("system", widget=forms.RadioSelect)
    rounds = forms.IntegerField(label=_("Rounds"), min_value=1, max_value=MAX_ROUNDS, initial=5)
    minutes = _model_field("minutes")
    half_point_byes = _model_field("half_point_byes")
    over_the_board = _model_field("over_the_board")
    clock_minutes = _minutes(
        _("Minutes each"), INITIAL_S[0] / 60, INITIAL_S[-1] // 60, initial=10, required=False
    )
    increment_s = forms.IntegerField(
        label=_("Increment, seconds"),
        min_value=0,
        max_value=INCREMENT_S[-1],
        initial=5,
        required=False,
    )
    rated = _model_field("rated")
    audience = forms.ChoiceField(label=_("Who may join"))
    classroom = forms.ModelChoiceField(Classroom.objects.none(), label=_("Class"), empty_label=None)
    starts_at = _model_field(
        "starts_at",
        form_class=_ClockReading,
        widget=forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M"),
    )
    # What to add to `starts_at`, which is on the organiser's clock. The page's script fills it in.
    minutes_behind = forms.IntegerField(
        min_value=-DAY_MINUTES, max_value=DAY_MINUTES, required=False, widget=forms.HiddenInput
    )
    pace = forms.ChoiceField(
        label=_("Later rounds start"),
        choices=[("hand", _("By hand")), ("timer", _("By timer, after a break"))],
    )
    break_minutes = _minutes(_("Break, minutes"), 0, 7 * DAY_MINUTES, initial=1)
    no_show_minutes = _minutes(
        _("Wait for no-shows, minutes"),
        0.02,
        7 * DAY_MINUTES,
        initial=2,
        help_text=_("Whoever is not online by then loses that game by forfeit."),
    )

    def __init__(self, data: Any, user: User, tournament: Tournament | None = None) -> None:
        super().__init__(data, initial=_as_typed(tournament) if tournament else None)
        self.user, self.tournament = user, tournament
        if tournament:
            unwanted = {"system", "over_the_board", "rated", "audience", "classroom"}
            unwanted |= _irrelevant(tournament.system, over_the_board=False)
            if tournament.round:
                unwanted |= {"minutes", "clock_minutes", "increment_s", "starts_at"}
        else:
            audiences = rights.audiences_for(user)
            choices = [(each.value, each.label) for each in audiences]
            cast(forms.ChoiceField, self.fields["audience"]).choices = choices
            classes = classes_of(user).order_by("name")
            cast(Any, self.fields["classroom"]).queryset = classes
            unwanted = set() if Audience.CLASS in audiences else {"classroom"}
            unwanted |= set() if rights.is_organiser(user) else {"rated"}
        for name in unwanted:
            del self.fields[name]

    def clean(self) -> None:
        typed = self.cleaned_data
        # What the page has folded away is neither used nor complained of.
        unused = _irrelevant(typed.get("system", ""), typed.get("over_the_board", False))
        unused |= set() if typed.get("audience") == Audience.CLASS else {"classroom"}
        unused |= set() if typed.get("pace") == "timer" else {"break_minutes"}
        for name in unused:
            typed.pop(name, None)
            self.errors.pop(name, None)
        if typed.get("starts_at"):
            self._clean_start(timedelta(minutes=typed.get("minutes_behind") or 0))

    def save(self) -> Tournament | None:
        """None if it is refused, and then the form has the reason."""
        try:
            if self.tournament is None:
                return organising.create(Tournament(**self._values()), by=self.user)
            organising.change(self.tournament, by=self.user, **self._values())
        except Refusal as refusal:
            self.add_error(None, str(refusal))
            return None
        return self.tournament

    def _clean_start(self, behind: timedelta) -> None:
        now, typed = timezone.now(), self.cleaned_data["starts_at"]
        if typed > now + timedelta(days=3 * 365):
            self.add_error("starts_at", _("That is more than three years away."))
        elif typed <= now - behind:
            self.add_error("starts_at", _("That time has passed. Leave it empty to start by hand."))
        else:
            self.cleaned_data["starts_at"] = typed + behind

    def _values(self) -> dict[str, Any]:
        """By the names of the model's fields."""
        values = dict(self.cleaned_data)
        values.pop("minutes_behind")
        if "clock_minutes" in values:
            minutes, increment_s = values.pop("clock_minutes"), values.pop("increment_s")
            clock = TimeControl(round(minutes * 60), increment_s or 0) if minutes else None
            values["terms"] = msgspec.to_builtins(Terms(clock=clock))
        if pace := values.pop("pace", None):
            values["break_s"] = round(values.pop("break_minutes") * 60) if pace == "timer" else None
        if "no_show_minutes" in values:
            values["no_show_s"] = round(values.pop("no_show_minutes") * 60)
        return values


def _irrelevant(system: str, over_the_board: bool) -> set[str]:
    """frontend/styles/tournament-form.css folds away the same."""
    swiss = {"rounds", "half_point_byes"}
    if system == System.ARENA:
        return swiss | {"over_the_board", "pace", "break_minutes", "no_show_minutes"}
    unused = {"minutes"} | ({"rated", "no_show_minutes"} if over_the_board else set())
    return unused if system in (System.SWISS, "") else unused | swiss


def _as_typed(tournament: Tournament) -> dict[str, Any]:
    clock = msgspec.convert(tournament.terms, Terms).clock
    typed = forms.model_to_dict(tournament) | {
        "clock_minutes": clock and _in_minutes(clock.initial_s),
        "increment_s": clock and clock.increment_s,
        "no_show_minutes": _in_minutes(tournament.no_show_s),
    }
    if tournament.break_s is not None:
        typed |= {"pace": "timer", "break_minutes": _in_minutes(tournament.break_s)}
    return typed


def _in_minutes(seconds: int) -> str:
    return f"{round(seconds / 60, 2):g}"
