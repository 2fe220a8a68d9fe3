"""Work out what let each umpire of a club's match in, which the first release did not store."""

from typing import Any

from django.contrib.sessions.backends.db import SessionStore
from django.db import migrations


def last_scanned(apps: Any) -> dict[str, str]:
    """Each visitor's session remembers the last code that they used."""
    identities = dict(apps.get_model("players", "Identity").objects.values_list("user", "pk"))
    sessions = apps.get_model("sessions", "Session").objects
    scanned = {}
    for data in sessions.values_list("session_data", flat=True).iterator():
        session = SessionStore().decode(data)
        if "table" in session:
            user = session.get("_auth_user_id")
            identity = identities.get(int(user)) if user else session.get("guest")
            scanned[str(identity)] = session["table"]["key"]
    return scanned


def came_as_a_member(apps: Any, umpire: Any) -> bool:
    """A member's entries bear their username, so one who has been removed is known too."""
    user = umpire.identity.user
    if user is None:
        return False
    entries = apps.get_model("matches", "Event").objects.filter(match=umpire.match_id)
    as_member = entries.filter(author=umpire.identity, author_name=user.username)
    removed = umpire.name != user.username and as_member.exists()
    return bool(removed or user.memberships.filter(club__matches=umpire.match_id).exists())


def name_the_grants(apps: Any, schema_editor: Any) -> None:
    """The session tells a guest's latest code. For other matches it is their table's."""
    umpires = apps.get_model("matches", "Umpire").objects.filter(match__club__isnull=False)
    fixtures = apps.get_model("tournaments", "Fixture").objects
    scanned = last_scanned(apps) if umpires.exists() else {}
    for umpire in umpires.select_related("identity__user").order_by("-pk"):
        latest = scanned.pop(str(umpire.identity_id), "")
        if came_as_a_member(apps, umpire):
            umpire.grant = "role"
        elif fixture := fixtures.filter(match=umpire.match_id).first():
            tables = fixture.tournament.tables
            table = tables.filter(key=latest).first() or tables.filter(number=fixture.table).first()
            if table:
                umpire.grant, umpire.code = "code", table.key
        umpire.save(update_fields=["grant", "code"])


class Migration(migrations.Migration):
    dependencies = [
        ("matches", "0006_grants"),
        ("sessions", "0001_initial"),
        ("tournaments", "0002_imported"),
    ]

    operations = [migrations.RunPython(name_the_grants, migrations.RunPython.noop)]
