import uuid

from django.contrib.auth.models import AbstractUser
from django.db import models
from django.utils.translation import gettext as _

NAME_LENGTH = 60


class User(AbstractUser):
    """An account. What it owns hangs on its `Identity`."""


class Identity(models.Model):
    """Whoever owns things: a guest known by a cookie, or an account."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    user = models.OneToOneField(User, models.SET_NULL, null=True, blank=True)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        verbose_name_plural = "identities"

    def __str__(self) -> str:
        return str(self.user) if self.user else _("Guest")


class Player(models.Model):
    """The person behind a name on a score card. Players need no account and may share a name."""

    name = models.CharField(max_length=NAME_LENGTH)
    owner = models.ForeignKey(
        Identity, models.SET_NULL, null=True, blank=True, related_name="players"
    )
    created = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name
