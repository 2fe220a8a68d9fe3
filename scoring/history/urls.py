from django.urls import path
from django.views.generic import RedirectView

app_name = "history"

urlpatterns = [path("players/<int:pk>/", RedirectView.as_view(url="/matches/"), name="player")]
