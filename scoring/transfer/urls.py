from django.urls import path

from scoring.transfer import views

app_name = "transfer"

urlpatterns = [
    path("matches/<slug:slug>/file/", views.export, name="export"),
    path("matches/<slug:slug>/remove/", views.remove, name="remove"),
    path("import/match/", views.upload, name="import"),
    path("account/data/", views.data, name="data"),
    path("account/data/download/", views.download, name="download"),
    path("account/delete/", views.delete_account, name="delete_account"),
]
