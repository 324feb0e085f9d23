"""The page's server over HTTP. What a browser makes of it is in `browser/`."""

import socket

import pytest
from conftest import SHOP, Repo, wait_until
from served import served

SECRET = "PASSWORD = 'hunter2'\n"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """One server for all who only read from it."""
    base = tmp_path_factory.mktemp("served").resolve()
    repo = Repo(base / "shop", base / "home")
    repo.git("init", "--quiet")
    private = dict.fromkeys([".env", "ignored.py", "excluded.py", "pyproject.toml", "../outside.py"], SECRET)
    repo.write(SHOP | private | {".gitignore": "ignored.py", ".graphkeep.yml": "exclude: [excluded.py]"})
    (repo.root / "link.py").symlink_to(base / "outside.py")
    with served(repo) as running:
        yield running


def test_only_its_own_page_with_the_token_is_answered(site):
    own = f"http://127.0.0.1:{site.port}"
    for path in (site.prefix, f"{site.prefix}page.js", f"{site.prefix}api/source?path=shop/tax.py"):
        assert site.request(path)[0] == site.request(path, Origin=own, Sec_Fetch_Site="same-origin")[0] == 200
        assert site.request(path, Host=f"localhost:{site.port}")[0] == 200
        refused = [
            site.request(path.replace(site.prefix, "/")),
            site.request(path.replace(site.prefix, "//")),
            site.request(path.replace(site.prefix, site.prefix[:-2] + "/")),
            site.request(path, Host=f"example.invalid:{site.port}"),
            site.request(path, Host="127.0.0.1.example.invalid"),
            site.request(path, Origin="http://example.invalid"),
            site.request(path, Origin=f"{own}1"),
            site.request(path, Origin="null"),
            site.request(path, Sec_Fetch_Site="same-site", Sec_Fetch_Dest="script"),
        ]
        assert [status for status, _, _ in refused] == [403] * len(refused)
        assert not any("vat_rate" in text or site.prefix in text for _, _, text in refused)
    assert site.request(site.prefix, "POST")[0] == 501
    assert site.request(site.prefix.rstrip("/"))[1]["Location"] == site.prefix
    policy = site.request(site.prefix)[1]["Content-Security-Policy"]
    assert "default-src 'none'" in policy and "unsafe" not in policy


def test_only_indexed_text_is_served(site):
    assert site.ask("source", path="pyproject.toml")["text"] == "PASSWORD = 'MASKED_BY_GRAPHKEEP'\n"
    assert "def vat_rate" in site.ask("source", path="shop/tax.py")["text"]
    outside = str(site.repo.root.parent / "outside.py")
    for path in (".env", "ignored.py", "excluded.py", "link.py", "../outside.py", outside, ""):
        assert "is not an indexed file" in site.ask("source", 404, path=path)["error"]
    for name in ("../server.py", "%2e%2e/server.py", "shop/tax.py", "api/nothing"):
        assert site.request(site.prefix + name)[0] == 404


def test_a_picture_has_the_parts_of_one_level_and_tests_on_request(site):
    def drawn(**asked):
        picture = site.ask("picture", **asked)
        return [part["name"] for part in picture["parts"]], [(a["source"], a["target"]) for a in picture["links"]]

    links = [("shop/cart.py", "shop/tax.py"), ("shop/checkout.py", "shop/cart.py")]
    assert drawn() == (["__init__.py", "cart.py", "checkout.py", "tax.py"], links)
    assert drawn(tests="1")[1] == [*links, ("tests/", "shop/cart.py")]
    assert drawn(scope="tests/")[0] == ["test_cart.py"]
    assert drawn(scope="shop/cart.py")[0] == ["Cart"]
    assert {"__init__", "total"} <= set(drawn(scope="shop/cart.py::Cart")[0])
    assert "No folder" in site.ask("picture", 404, scope="gone/")["error"]
    assert site.ask("search", text='%_" (*\0')["found"] == []


def test_it_takes_the_next_free_port_on_loopback_and_ends_with_a_killed_watch(shop):
    def listeners(port):
        with open("/proc/net/tcp") as table:
            rows = [line.split() for line in table]
        return [row[1].partition(":")[0] for row in rows if row[1].endswith(f":{port:04X}") and row[3] == "0A"]

    with socket.create_server(("127.0.0.1", 0)) as taken, served(shop, taken.getsockname()[1]) as running:
        assert 0 < running.port - taken.getsockname()[1] < 100
        assert listeners(running.port) == ["0100007F"]
        running.process.kill()
        wait_until(lambda: not listeners(running.port))


@pytest.mark.slow
def test_the_top_level_opens_only_a_folder_with_nearly_all_the_code(repo):
    def parts():
        return {part["id"]: part["name"] for part in running.ask("picture")["parts"]}

    code = "".join(f"def step_{number}(): ...\n" for number in range(20))
    repo.write({"src/app/core/a.py": code, "src/app/tools/b.py": code, "tools/c.py": ""})
    with served(repo) as running:
        assert parts() == {"src/app/core/": "core", "src/app/tools/": "src/app/tools", "tools/": "tools"}
        repo.write({"tools/c.py": code})
        wait_until(lambda: parts() == {"src/": "src", "tools/": "tools"})


def test_bad_options_name_the_way_out(shop):
    assert "from 1 to 65535" in shop.fails("watch", "--port", "70000")
    assert "--source is for --format html" in shop.fails("export", "--source")
