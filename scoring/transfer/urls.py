from django.urls import path

from scoring.transfer import views

app_name = "transfer"

urlpatterns = [
    path("matches/<slug:slug>/file/", views.export, name="export"),
    path("import/match/", views.upload, name="import"),
]
