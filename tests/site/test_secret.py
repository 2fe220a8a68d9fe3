from concurrent.futures import ThreadPoolExecutor

from carrom_site.environment import stored_key


def test_each_installation_keeps_a_private_key_of_its_own(tmp_path):
    key = stored_key(tmp_path / "one")
    assert len(key) >= 50
    assert stored_key(tmp_path / "one") == key != stored_key(tmp_path / "other")
    assert (tmp_path / "one").stat().st_mode & 0o777 == 0o600


def test_servers_that_start_together_agree_on_the_key(tmp_path):
    with ThreadPoolExecutor(8) as pool:
        assert len(set(pool.map(stored_key, [tmp_path / "key"] * 8))) == 1
