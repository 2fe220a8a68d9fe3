"""Prints the words of every page of a small archive, on the database that the environment names."""

import json

import django
from django.core.management import call_command
from django.test import Client


def browser_of(archive):
    """That of the guest who plays most."""
    client = Client(SERVER_NAME="localhost")
    session = client.session
    session["guest"] = str(archive.guest.pk)
    session.save()
    return client


def answers():
    from scoring.history import index
    from tests.history.archive import A_WEEK, Archive
    from tests.history.cast import read

    archive = Archive()
    archive.grow_to(A_WEEK)
    index.forget_words()
    client = browser_of(archive)
    return {name: read(client, address) for name, address in archive.pages().items()}


if __name__ == "__main__":
    django.setup()
    call_command("migrate", verbosity=0)
    print(json.dumps(answers()))
