from django.urls import path

from simulator.coach import views

app_name = "coach"

urlpatterns = [
    path("replay/<slug:slug>/", views.replay, name="replay"),
    path("replay/<slug:slug>/reviews/<int:side>/stream/", views.review_stream, name="stream"),
    path("practice/<slug:slug>/", views.drill, name="drill"),
    path("position/", views.editor, name="editor"),
]
