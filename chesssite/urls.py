from django.contrib import admin
from django.urls import include, path
from django.views.generic import RedirectView

from games.admin.classes.site import admin_login, teaching
from games.admin.front import front_page

handler500 = "chesssite.errors.server_error"

urlpatterns = [
    # Ours is throttled, and the admin's own is not.
    path("admin/password_change/", RedirectView.as_view(pattern_name="change_password")),
    path("admin/login/", admin_login),
    path("admin/", admin.site.admin_view(front_page)),
    path("admin/", admin.site.urls),
    path("teach/", teaching.urls),
    path("", include("accounts.urls")),
    path("", include("accounts.mail.urls")),
    path("", include("games.urls")),
]
