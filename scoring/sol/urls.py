from django.urls import path

from scoring.sol import views

app_name = "sol"

urlpatterns = [
    path("clubs/<slug:slug>/sol/", views.choose, name="choose"),
    path("clubs/<slug:slug>/sol/<slug:key>/", views.upload, name="upload"),
    path("tournaments/<slug:slug>/remove/", views.remove, name="remove"),
]
