from django.db import models
from django.utils import timezone


class Submission(models.Model):
    """A form that has just made something. See `once`."""

    digest = models.CharField(max_length=64, primary_key=True)
    led_to = models.TextField()
    at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.led_to
