from django.urls import include, path

from scoring.signups.views import desk, links, public

app_name = "signups"

of_a_form = [
    path("", public.notice, name="notice"),
    path("list/", public.club_list, name="club_list"),
    path("desk/", desk.applications, name="desk"),
    path("desk/accept/", desk.accept, name="accept"),
    path("desk/decline/", desk.decline, name="decline"),
    path("desk/people/<int:pk>/", desk.applicant, name="applicant"),
    path("desk/sheet/", desk.sheet, name="sheet"),
    path("desk/fees/", desk.payments, name="fees"),
    path("desk/setup/", desk.setup, name="setup"),
]

urlpatterns = [
    path("enter/<slug:slug>/", include(of_a_form)),
    path("entry/<slug:slug>/", links.signup, name="signup"),
    path("entry/<slug:slug>/<int:person>/", links.change, name="change"),
]
