"""Online play belongs to a session, a guest's or an account's, so a write needs its CSRF token."""

from simulator.online.api import finding, playing

urlpatterns = [*finding.urlpatterns, *playing.urlpatterns]
