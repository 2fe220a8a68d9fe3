from zipfile import ZipFile

from hatchling.builders.wheel import WheelBuilder

from tests.services.site import ROOT

FOLDERS = {
    "carrom_site": "carrom_site",
    "scoring": "scoring",
    "simulator": "simulator",
    "templates": "carrom_site/templates",
}


def test_the_wheel_holds_every_module_template_and_static_file_and_nothing_else(tmp_path):
    [wheel] = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    expected = {
        f"{packed}/{path.relative_to(ROOT / folder).as_posix()}"
        for folder, packed in FOLDERS.items()
        for path in (ROOT / folder).rglob("*")
        if path.is_file() and "__pycache__" not in path.parts
    }
    with ZipFile(wheel) as archive:
        assert {name for name in archive.namelist() if ".dist-info/" not in name} == expected
