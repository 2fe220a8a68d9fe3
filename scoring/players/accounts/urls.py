from django.contrib.auth.views import LogoutView
from django.urls import path

from scoring.players.accounts import views

urlpatterns = [
    path("", views.account, name="account"),
    path("sign-up/", views.SignUp.as_view(), name="account_signup"),
    path("log-in/", views.LogIn.as_view(), name="account_login"),
    path("log-out/", LogoutView.as_view(next_page="account_login"), name="account_logout"),
    path("email/", views.email, name="account_email"),
    path("token/", views.token, name="account_token"),
    path("password/", views.ChangePassword.as_view(), name="password_change"),
    path("reset/", views.AskForReset.as_view(), name="password_reset"),
    path("reset/<uidb64>/<token>/", views.Reset.as_view(), name="password_reset_confirm"),
]
