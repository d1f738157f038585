from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import LogoutView
from django.urls import path

from accounts.views import blocks, credentials, entering, notes

urlpatterns = [
    path("accounts/signup/", entering.SignUpView.as_view(), name="sign_up"),
    path("accounts/login/", entering.SignInView.as_view(), name="sign_in"),
    path("accounts/logout/", login_not_required(LogoutView.as_view()), name="sign_out"),
    path("accounts/guest/", entering.GuestView.as_view(), name="guest"),
    path("accounts/password/", credentials.ChangePasswordView.as_view(), name="change_password"),
    path("accounts/key/", credentials.key, name="key"),
    path("accounts/tokens/", credentials.tokens, name="tokens"),
    path("accounts/tokens/<int:pk>/revoke/", credentials.revoke_token, name="revoke_token"),
    path("accounts/blocks/", blocks.blocks, name="blocks"),
    path("accounts/blocks/<int:pk>/block/", blocks.block, name="block"),
    path("accounts/blocks/<int:pk>/unblock/", blocks.unblock, name="unblock"),
    path("notes/<int:pk>/dismiss/", notes.dismiss, name="dismiss_note"),
    path("setup/<slug:secret>/", entering.FirstAdminView.as_view(), name="first_admin"),
]
