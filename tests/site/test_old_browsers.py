"""The lint step refuses what Safari 15.4 or Chrome 100 lacks."""

import json
import subprocess
from pathlib import Path

from tests.conftest import skip_if_missing
from tests.services.process import program

ROOT = Path(__file__).parents[2]
#: In each file the first line is in both browsers, and no other is.
SAMPLES = {
    "scoring/web/static/a.js": [
        'document.createElement("dialog").showModal(); structuredClone([1].at(-1));',
        "AbortSignal.timeout(1000);",
        "document.body.showPopover();",
        'document.createElement("form").requestSubmit();',
        "[1].toSorted();",
        'document.body.role = "img";',
        'document.querySelector("a:has(b)");',
        '/(?<=a)b/.test("ab");',
        "class Clock { static {} }",
    ],
    "scoring/web/static/vendor/b.js": ["fetch(location);", "AbortSignal.timeout(1000);"],
    "scoring/web/static/a.css": [
        "@supports selector(:has(*)) { a:has(b):focus-visible { inset: 0; } }",
        "a:popover-open { top: 0; }",
        "a:has(b) { top: 0; }",
        "a { b { top: 0; } }",
        "a { color: color-mix(in srgb, red, blue); }",
        "a { color: light-dark(red, blue); }",
        "a { --ink: color-mix(in srgb, red, blue); }",
        "a { height: calc(100dvh - 1rem); }",
        "a { rotate: 45deg; }",
        'a::before { content: "x" / ""; }',
        "a:nth-child(2 of b) { top: 0; }",
        "@media (width >= 40rem) { a { top: 0; } }",
        "@container (min-width: 40rem) { a { top: 0; } }",
    ],
    "templates/a.html": [
        "<dialog{% if shown %} open{% endif %}><input autofocus></dialog>",
        '<div popover>{% translate "Menu" %}</div>',
        '<script type="importmap">{}</script>',
        "<search></search>",
    ],
}


def test_each_newer_feature_fails_the_lint_step(tmp_path):
    with skip_if_missing():
        eslint = program("eslint", path=ROOT / "node_modules/.bin")
    for name, lines in SAMPLES.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text("\n".join(lines))
    (tmp_path / "jsconfig.json").write_bytes((ROOT / "jsconfig.json").read_bytes())
    command = [eslint, "--config", ROOT / "eslint.config.js", "--format", "json"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True)
    assert done.returncode == 1, done.stderr
    refused = {
        Path(file["filePath"]).name: {found["line"] for found in file["messages"]}
        for file in json.loads(done.stdout)
    }
    assert refused == {
        Path(name).name: set(range(2, len(lines) + 1)) for name, lines in SAMPLES.items()
    }
