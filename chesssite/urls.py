from django.contrib import admin
from django.urls import include, path
from django.utils.translation import gettext_lazy as _
from django.views.generic import RedirectView

admin.site.site_header = admin.site.site_title = _("chesssite admin")

handler500 = "chesssite.errors.server_error"

urlpatterns = [
    # Ours is throttled, and the admin's own is not.
    path("admin/password_change/", RedirectView.as_view(pattern_name="change_password")),
    path("admin/", admin.site.urls),
    path("", include("accounts.urls")),
    path("", include("accounts.mail.urls")),
    path("", include("games.urls")),
]
