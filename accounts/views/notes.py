from typing import cast

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from accounts.models import Note


@login_not_required
@require_POST
def dismiss(request: HttpRequest, pk: int) -> HttpResponse:
    Note.objects.filter(pk=pk, user=cast(int, request.user.pk)).delete()
    return HttpResponse(status=204)
