import pytest

from scoring.laws import match as laws
from scoring.matches import serializers
from tests.sol.samples import bring, event, figures, match, programme, sample


def boards(*rows):
    return [
        {"number": number, "coins1": first, "coins2": second, "queen": queen}
        for number, (first, second, queen) in enumerate(rows, start=1)
    ]


def test_boards_make_signed_cards_whose_logs_the_laws_can_replay(club):
    [finding] = bring(club, sample("roundrobin.sol"))
    fixtures = programme(finding).fixtures
    assert finding.notes == []
    assert [(f.match.status, f.overrules_card) for f in fixtures] == [("signed", False)] * 15
    assert [board.points for board in fixtures[0].match.state.game.boards] == [6, 5, 5, 6, 5, 5]
    assert fixtures[1].match.lineup.players == ("Player C05 कखग", "Player C02")
    for card in (fixture.match for fixture in fixtures):
        state = laws.Match(card.state.options, 2, card.state.first_break)
        for one in card.events.all():
            action = serializers.read_action({"type": one.type} | one.data)
            state, _call = laws.apply(state, action, card.lineup.players)
        assert state == card.state


def test_the_score_outranks_partial_boards(club, client):
    played = match(1, 1, 2, 25, 9, boards=boards((0, 4, "2"), (None, None, None), (3, 0, "1")))
    [finding] = bring(club, event(2, played))
    [fixture] = programme(finding).fixtures
    assert (fixture.games, fixture.match.games) == ([[25, 9]], [[0, 7]])
    assert fixture.overrules_card
    assert "which was 25–9" in fixture.match.state.signed.remarks
    assert "<bdi>P 1</bdi> 25–9 <bdi>P 2</bdi>" in client.get(fixture.match.get_absolute_url()).text
    assert figures(finding)["P 1"] == (2, 0, 16, 25)
    assert "In 1 match the boards do not add up to the score. The score counts." in finding.notes


@pytest.mark.parametrize(
    ("size", "board"), [(1, (3, 4, None)), (1, (12, 0, "1")), (3, (4, 0, "1"))]
)
def test_boards_that_make_no_card_leave_the_score_and_a_note(club, size, board):
    [finding] = bring(club, event(2, match(1, 1, 2, 7, 0, boards=boards(board)), size=size))
    [fixture] = programme(finding).fixtures
    assert (fixture.games, fixture.match) == ([[7, 0]], None)
    assert "make no score card" in finding.notes[-1]


def test_a_doubles_card_of_three_games(club):
    later = {"score1_2": 3, "score2_2": 25, "score1_3": 25, "score2_3": 11}
    played = match(1, 1, 2, 7, 0, boards=boards((4, 0, "1")), breaker="2", **later)
    [finding] = bring(club, event(2, played, size=2, matcheskind="bestof3"))
    card = programme(finding).fixtures[0].match
    assert (card.games, card.winner) == ([[7, 0], [3, 25], [25, 11]], 0)
    assert [seat.player.name for seat in card.participants.all()] == ["P 3", "P 1", "P 4", "P 2"]
