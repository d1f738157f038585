from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from games.admin.read_only import ReadOnlyAdmin
from games.live import invites
from games.models import Invite


@admin.register(Invite)
class InviteAdmin(ReadOnlyAdmin[Invite]):
    list_display = ["id", "inviter", "invitee", "status", "created_at"]
    list_filter = ["status"]
    list_select_related = ["inviter", "invitee"]
    search_fields = ["id__exact", "inviter__name", "invitee__name"]
    ordering = ["-created_at"]
    fields = ["inviter", "invitee", "status", "created_at", "kind", "terms", "spectating"]
    actions = ["withdraw"]

    @admin.action(description=_("Withdraw the selected invites"), permissions=["moderate"])
    def withdraw(self, request: HttpRequest, selected: QuerySet[Invite]) -> None:
        chosen = Invite.objects.filter(pk__in=selected.values("pk"))
        count = invites.close(chosen, Invite.Status.WITHDRAWN)
        self.message_user(request, _("Withdrawn: %d.") % count)
