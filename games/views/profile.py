from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from accounts.models import User


@require_safe
def profile(request: HttpRequest, name: str) -> HttpResponse:
    player = get_object_or_404(User.objects.named(name), is_guest=False)
    return render(request, "games/profile.html", {"player": player})
