import ast
import re
from collections import Counter
from pathlib import Path

import pytest

import scoring.laws

OF_A_MATCH = "26 39 40 43 47 49 49a 51 56 57 58 59 60 67 68 71 80 113 121 122c 138 139 143"


def cited_by_the_engine():
    """Every string in the engine's source that looks like the number of a Law."""
    return {
        law
        for source in Path(scoring.laws.__file__).parent.rglob("*.py")
        if source.name != "wording.py"
        for node in ast.walk(ast.parse(source.read_text("utf-8")))
        if isinstance(node, ast.Constant)
        and isinstance(node.value, str)
        and re.fullmatch(r"([1-9]\d{0,2}[a-z]? ?)+", node.value)
        for law in node.value.split()
    }


@pytest.fixture
def anchors(client):
    return Counter(re.findall(r'id="law-(\w+)"', client.get("/laws/").text))


def test_every_law_that_the_engine_can_cite_has_an_anchor(anchors):
    cited = cited_by_the_engine()
    assert {"45c", "73", "112"} <= cited
    assert (cited | set(OF_A_MATCH.split())) - anchors.keys() == set()


def test_no_law_has_two_anchors(anchors):
    assert set(anchors.values()) == {1}
