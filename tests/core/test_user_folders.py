import platformdirs
import pytest

from graphkeep.core.config import user_folders


@pytest.mark.parametrize("home", ["/home/ann", "/home/ann/", "/", "relative", "", None])
@pytest.mark.parametrize("chosen", ["/elsewhere", "relative", "", " ", None])
def test_the_folders_are_those_of_platformdirs(monkeypatch, home, chosen):
    for name, value in {"HOME": home, **{f"XDG_{kind}_HOME": chosen for kind in ("CONFIG", "DATA", "CACHE")}}.items():
        monkeypatch.delenv(name, raising=False) if value is None else monkeypatch.setenv(name, value)
    theirs = platformdirs.PlatformDirs("graphkeep", appauthor=False)
    assert user_folders.config_folder() == theirs.user_config_path
    assert user_folders.data_folder() == theirs.user_data_path
    assert user_folders.cache_folder() == theirs.user_cache_path
