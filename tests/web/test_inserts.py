from scoring.history.models import Word
from scoring.web.inserts import Insert


def test_more_values_than_one_statement_can_hold_or_none(either_database):
    Insert(Word, []).run()
    Insert(Word, [{"text": "50%s"}] * 65_536).run()
    assert Word.objects.filter(text="50%s").count() == 65_536
