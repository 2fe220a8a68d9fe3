"""The people and clubs that tests share. Sign one in with `client.force_login(user)`."""

from scoring.players.clubs import found_club
from scoring.players.models import Role, User


def account(name="asha"):
    """A user with no password, which would be slow to hash. Each call makes another."""
    taken = User.objects.filter(username__startswith=name).count()
    return User.objects.create_user(f"{name}{taken + 1}" if taken else name)


def member(club, role):
    user = account(role.value)
    club.memberships.create(user=user, role=role)
    return user


def club_with_organiser(name="Riverside Carrom Club"):
    """The club has an owner too, who is somebody else: see `owner_of`."""
    club = found_club(name, account("owner"))
    return club, member(club, Role.ORGANISER)


def owner_of(club):
    return club.memberships.get(role=Role.OWNER).user
