"""Online play belongs to a session, a guest's or an account's, so a write needs its CSRF token."""

from simulator.online.lobby import api as lobby
from simulator.online.play import api as play

urlpatterns = [*lobby.urlpatterns, *play.urlpatterns]
