from django.urls import path

from accounts.mail import link_views, views

urlpatterns = [
    path("accounts/login/link/", views.SignInLinkView.as_view(), name="sign_in_link"),
    path("accounts/password/reset/", views.ResetPasswordView.as_view(), name="reset_password"),
    path("accounts/password/set/", views.SetPasswordView.as_view(), name="set_password"),
    path("accounts/email/", views.ChangeAddressView.as_view(), name="change_address"),
    path("accounts/email/remove/", views.RemoveAddressView.as_view(), name="remove_address"),
    path("accounts/email/sent/", views.mail_sent, name="mail_sent"),
    path("accounts/subscribe/", views.SubscribeView.as_view(), name="subscribe"),
    path("accounts/subscription/", views.change_subscription, name="change_subscription"),
    path("link/<slug:secret>/", link_views.mailed_link, name="mailed_link"),
    path("unsubscribe/<str:token>/", link_views.unsubscribe, name="unsubscribe"),
]
