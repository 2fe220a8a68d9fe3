"""What the pages, the list and its files say of a game that was not played out."""

import pytest

from tests.online.cast import underway


def resign(first, second, time):
    first.do("resign")


def let_the_flag_fall(first, second, time):
    time.passes(minutes=11)


def walk_away(first, second, time):
    time.passes(minutes=3)
    second.do("call")
    time.passes(minutes=2)


@pytest.mark.parametrize(
    ("clock", "lose", "ending", "said"),
    [
        ("10+0", resign, "resigned", "Won by resignation"),
        ("10+0", let_the_flag_fall, "time", "Won on time"),
        ("none", walk_away, "absent", "Won as the opponent left"),
    ],
)
def test_a_result_says_how_it_came_about(time, client, clock, lose, ending, said):
    first, second = underway(time, clock=clock)
    lose(first, second, time)
    assert second.look()["ending"] == ending
    [line] = client.get("/api/v1/history/").json()["results"]
    assert (line["outcome"], line["ending"], line["winner"]) == ("retired", ending, 1)
    profile = f"/players/{line['sides'][0]['players'][0]}/"
    for address in (line["url"], "/matches/", profile, "/matches.csv"):
        text = client.get(address).getvalue().decode()
        assert said in text, address
        assert "by default" not in text, address
