import pytest


@pytest.fixture(autouse=True)
def _in_a_folder_of_its_own(tmp_path, monkeypatch):
    """Unsaved edits are kept beside the map, or for a map with no file in the current folder."""
    monkeypatch.chdir(tmp_path)
