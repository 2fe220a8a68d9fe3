"""What import-linter cannot see: signals, templates and browser code."""

import ast
import re
import tomllib
from collections import defaultdict

import pytest

from carrom_site import receivers
from tests.services.site import ROOT

pytestmark = pytest.mark.once

RECEIVERS = "carrom_site.receivers"


def short(name):
    return name.partition(".")[2]


@pytest.fixture(scope="module")
def modules():
    """The syntax of each module that could have to do with a signal."""
    packages = "carrom_site", "scoring", "simulator"
    return {
        ".".join(path.relative_to(ROOT).with_suffix("").parts): ast.parse(text)
        for package in packages
        for path in (ROOT / package).rglob("*.py")
        if re.search("signal|dispatch|hooks", text := path.read_text("utf-8"), re.IGNORECASE)
    }


def calls(node):
    """The dotted name of each call, as its parts."""
    found = (part.func for part in ast.walk(node) if isinstance(part, ast.Call))
    return [ast.unparse(function).split(".") for function in found]


def test_six_signals_at_most_are_made_in_one_module_and_heard_in_another(modules):
    made = [(name, call[-1]) for name, tree in modules.items() for call in calls(tree)]
    makers = [name for name, function in made if function == "Signal"]
    assert set(makers) == {"scoring.signals"}
    assert len(makers) <= 6
    assert {name for name, function in made if function == "receiver"} == {RECEIVERS}
    connecting = {name for name, function in made if function == "connect"}
    assert not [name for name in connecting if not name.startswith("carrom_site.")]


def test_the_architecture_doc_says_who_sends_each_signal_and_what_follows(modules):
    senders = defaultdict(set)
    for name, tree in modules.items():
        for *owner, method in calls(tree):
            if owner and method in ("send", "send_robust"):
                senders[owner[-1]].add(short(name))
    in_code = []
    for function in modules[RECEIVERS].body:
        for decorator in getattr(function, "decorator_list", []):
            signal = ast.unparse(decorator.args[0]).removeprefix("signals.")
            called = [call for line in function.body for call in calls(line) if len(call) == 2]
            names = {f"{short(getattr(receivers, app).__name__)}.{name}" for app, name in called}
            in_code.append((signal, senders[signal], names))

    section = (ROOT / "docs/architecture.md").read_text("utf-8").partition("## Signals")[2]
    rows = re.findall(r"^\| `(\w+)` \|(.*)\|(.*)\|$", section.partition("\n## ")[0], re.MULTILINE)
    in_doc = [(signal, *(set(re.findall("`(.*?)`", c)) for c in cells)) for signal, *cells in rows]
    assert sorted(in_doc) == sorted(in_code)
    heard = [signal for signal, *_rest in in_code]
    own = [line.targets[0].id for line in modules["scoring.signals"].body[2:]]
    assert len(set(heard)) == len(heard)
    assert set(own) <= set(heard)


@pytest.fixture(scope="module")
def height():
    """Each app's layer, from the bottom, by the contracts of import-linter."""
    config = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    contracts = config["tool"]["importlinter"]["contracts"]
    layers = {c["containers"][0]: c["layers"] for c in contracts if "containers" in c}
    stack = [(top, layer) for top in ("scoring", "simulator") for layer in layers[top][::-1]]
    return {
        ROOT / top / app: number
        for number, (top, layer) in enumerate(stack)
        for app in layer.split(" | ")
        if (ROOT / top / app).is_dir()
    }


def templates_of(app):
    folders = ["players", "account"] if app.name == "players" else [app.name]
    return [path for name in folders for path in (ROOT / "templates" / name).rglob("*.html")]


def test_scorings_templates_use_no_tag_or_template_of_the_simulators(height):
    above = [app for app in height if app.parent.name == "simulator"]
    libraries = {path.stem for app in above for path in app.glob("templatetags/*.py")}
    folders = {app.name for app in above}
    pages = [page for app in height if app not in above for page in templates_of(app)]
    assert len(pages) > 100
    for page in pages:
        text = page.read_text("utf-8")
        assert not libraries & set(" ".join(re.findall("{% load (.*?)%}", text)).split()), page
        assert not folders & set(re.findall(r"""{% (?:include|extends) ["'](\w+)/""", text)), page


def test_an_app_uses_only_its_own_browser_code_and_that_of_the_apps_below(height):
    assert not list((ROOT / "carrom_site").glob("static/**/*.*"))
    owners = {folder.name: app for app in height for folder in app.glob("static/*")}
    reference = re.compile(r"""(?:/static/|{% static ["']|["'(](?:\.\./)+)(\w+)/""")
    used = {
        (path, app, owners[folder])
        for app in height
        for path in [*app.glob("static/**/*.js"), *app.glob("static/**/*.css"), *templates_of(app)]
        for folder in reference.findall(path.read_text("utf-8"))
        if owners.get(folder, app) != app
    }
    assert len(used) > 50
    assert [(path, other) for path, app, other in used if height[other] >= height[app]] == []
