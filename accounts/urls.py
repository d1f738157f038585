from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import LogoutView
from django.urls import path

from accounts import blocks, views
from accounts.key_view import key

urlpatterns = [
    path("accounts/signup/", views.SignUpView.as_view(), name="sign_up"),
    path("accounts/login/", views.SignInView.as_view(), name="sign_in"),
    path("accounts/logout/", login_not_required(LogoutView.as_view()), name="sign_out"),
    path("accounts/guest/", views.GuestView.as_view(), name="guest"),
    path("accounts/password/", views.ChangePasswordView.as_view(), name="change_password"),
    path("accounts/key/", key, name="key"),
    path("accounts/tokens/", views.tokens, name="tokens"),
    path("accounts/tokens/<int:pk>/revoke/", views.revoke_token, name="revoke_token"),
    path("accounts/blocks/", blocks.blocks, name="blocks"),
    path("accounts/blocks/<int:pk>/block/", blocks.block, name="block"),
    path("accounts/blocks/<int:pk>/unblock/", blocks.unblock, name="unblock"),
    path("setup/<slug:secret>/", views.FirstAdminView.as_view(), name="first_admin"),
]
