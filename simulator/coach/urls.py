from django.urls import path

from . import views

app_name = "coach"

urlpatterns = [
    path("replay/<slug:slug>/", views.replay, name="replay"),
]
