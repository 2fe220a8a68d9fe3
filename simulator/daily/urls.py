from django.urls import path

from simulator.daily import views

app_name = "daily"

urlpatterns = [
    path("", views.one_day, name="today"),
    path("archive/", views.archive, name="archive"),
    path("<date:day>/", views.one_day, name="day"),
    path("<date:day>/play/", views.play, name="play"),
    path("<date:day>/practise/", views.practise, name="practise"),
    path("<date:day>/name/", views.rename, name="rename"),
]
