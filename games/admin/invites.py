import re

from django.contrib import admin, messages
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.admin import terms
from games.admin.base import ReadOnlyAdmin, may_manage
from games.live import closing
from games.models import Invite

FEW = 200


@admin.register(Invite)
class InviteAdmin(ReadOnlyAdmin[Invite]):
    list_display = ["id", "inviter", "invitee", "status", "offered", "created_at"]
    list_filter = ["status"]
    empty_value_display = _("anyone")
    list_select_related = ["inviter", "invitee"]
    search_fields = ["id__exact", "inviter__name", "invitee__name"]
    search_help_text = _("Either person's name, or an invite's id.")
    ordering = ["-created_at"]
    fields = ["inviter", "invitee", "status", "created_at", "offered", "spectating"]
    actions = ["withdraw"]

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Invite], search_term: str
    ) -> tuple[QuerySet[Invite], bool]:
        """Django compares two names for every invite, where a few people's are found by index."""
        if re.fullmatch(r"[\w.@+-]+", term := search_term.strip()):
            named = User.objects.filter(name__icontains=term).values_list("pk", flat=True)
            if len(ids := list(named[: FEW + 1])) <= FEW:
                return queryset.filter(Q(pk=term) | Q(inviter__in=ids) | Q(invitee__in=ids)), False
        return super().get_search_results(request, queryset, search_term)

    @admin.display(description=_("terms"))
    def offered(self, invite: Invite) -> str:
        return terms.describe(invite.kind, invite.terms)

    def actions_on(self, request: HttpRequest, obj: Invite) -> list[str]:
        is_open = obj.status == Invite.Status.OPEN
        return ["withdraw"] if is_open and may_manage(request, obj.inviter) else []

    @admin.action(description=_("Withdraw"), permissions=["moderate"])
    def withdraw(self, request: HttpRequest, selected: QuerySet[Invite]) -> None:
        count = 0
        # A transaction each, so that games never wait long for the database.
        for invite in selected.filter(status=Invite.Status.OPEN):
            if not may_manage(request, invite.inviter):
                text = _("Only an admin can do that to staff.")
                self.message_user(request, text, messages.WARNING)
            elif closing.close(Invite.objects.filter(pk=invite.pk), Invite.Status.WITHDRAWN):
                self.log_change(request, invite, str(_("Withdrawn")))
                count += 1
        self.message_user(request, _("Withdrawn: %d.") % count)
