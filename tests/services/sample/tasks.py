import threading

from celery import shared_task

from scoring import live
from scoring.players.models import Player


@shared_task
def enter(room):
    Player.objects.create(name=room)
    live.publish(room)


@shared_task
def fail(room):
    raise RuntimeError(f"Nobody may enter {room}.")


@shared_task
def linger(room):
    enter(room)
    threading.Event().wait(120)


@shared_task
def enter_slowly(room):
    enter(room)


@shared_task
def linger_slowly(room):
    linger(room)
