from django.urls import path

from scoring.ratings import views

app_name = "ratings"

urlpatterns = [
    path("", views.leaders, name="leaders"),
    path("clubs/", views.clubs, name="clubs"),
    path("clubs/<slug:slug>/", views.leaders, name="club"),
]
