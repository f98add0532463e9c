import shutil

import pytest

from tests.support import EXAMPLES, run


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    path = tmp_path_factory.mktemp("built") / "army.xlsx"
    assert run("build", EXAMPLES / "format-1/war-machine.xlsx", "-o", path).exit_code == 0
    return path


@pytest.fixture
def format_1(tmp_path):
    return shutil.copy(EXAMPLES / "format-1/war-machine.xlsx", tmp_path / "army.xlsx")


@pytest.fixture
def format_2(built, tmp_path):
    return shutil.copy(built, tmp_path / "army.xlsx")


@pytest.fixture(params=["format_1", "format_2"])
def army(request):
    """A War Machine workbook of each format."""
    return request.getfixturevalue(request.param)


@pytest.fixture
def early_format_2(tmp_path):
    """A MyMiCS workbook from before format 2 gained more sheets, and before its record covered printing."""
    return shutil.copy(EXAMPLES / "format-2-early/mymics.xlsx", tmp_path / "army.xlsx")
