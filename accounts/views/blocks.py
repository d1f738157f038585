"""Blocking someone, and the list of one's blocks. Guests may block too."""

from typing import cast

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from accounts import access
from accounts.models import Block, User
from accounts.redirects import is_own_path

MAX_BLOCKS = 500


@require_safe
@login_required
def blocks(request: HttpRequest) -> HttpResponse:
    mine = cast(User, request.user).blocks.select_related("blocked").order_by("-created_at")
    return render(request, "accounts/blocks.html", {"blocks": mine})


@require_POST
@login_required
def block(request: HttpRequest, pk: int) -> HttpResponse:
    user = cast(User, request.user)
    others = User.objects.exclude(pk=user.pk).exclude(access.hidden_from(access.role_of(user)))
    other = get_object_or_404(others, pk=pk)
    if user.blocks.exclude(blocked=other).count() >= MAX_BLOCKS:
        messages.error(request, _("You have blocked %d people. Unblock one first.") % MAX_BLOCKS)
    else:
        Block.objects.get_or_create(blocker=user, blocked=other)
        messages.success(request, _("You have blocked %s. They are not told.") % other.name)
    return _back(request)


@require_POST
@login_required
def unblock(request: HttpRequest, pk: int) -> HttpResponse:
    if found := cast(User, request.user).blocks.filter(blocked__pk=pk).first():
        found.delete()
        messages.success(request, _("You have unblocked %s.") % found.blocked.name)
    return _back(request)


def _back(request: HttpRequest) -> HttpResponse:
    url = request.POST.get("next", "")
    return redirect(url if is_own_path(url) else "blocks")
