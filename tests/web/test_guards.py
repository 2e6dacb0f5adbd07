"""Permissions on every route, and the guards on every request."""

import re
from contextlib import ExitStack, closing

import httpx
import pytest

from companion.editions.server.addresses import Addresses
from companion.editions.server.edition import ServerEdition
from companion.editions.server.streams import STREAMS_AT_A_TABLE
from companion.screens import screens
from companion.storage.store import Store
from companion.tables import limits
from companion.web.app import create_app
from companion.web.guards.rates import Rates
from tests.support.device import text_of, version_in
from tests.support.server import Server

MARKUP = "<img src=x onerror=alert(1)>'\"&"


@pytest.fixture(scope="module")
def routes(tmp_path_factory):
    """Every method and path that the app has, so that a new route is covered without being listed."""
    with closing(Store(tmp_path_factory.mktemp("routes"))) as store:
        rules = create_app(store, ServerEdition(Addresses("127.0.0.1", 0)), screens()).url_map.iter_rules()
        return [(method, rule.rule) for rule in rules for method in rule.methods & {"GET", "POST"}]


def at_table(routes, host, method):
    for rule_method, rule in routes:
        if rule_method == method and "<table_id>" in rule:
            path = rule.replace("/t/<table_id>", host.base).replace("<name>", "menu").replace("<person>", "p1")
            yield re.sub(r"<[^>]*>", "1", path)


@pytest.fixture
def host(device):
    started = device().start_game(["Aki", "Ben"])
    started.play({"do": "start_set"}, {"do": "outs", "who": ["p2"]})
    return started


def test_a_stranger_gets_nothing_from_any_route_of_a_table(device, host, routes):
    stranger = device()
    answers = {path: stranger.get(path) for path in at_table(routes, host, "GET")}
    answers |= {f"post {path}": stranger.post(path) for path in at_table(routes, host, "POST")}
    assert len(answers) > 25
    assert {path: a.status_code for path, a in answers.items() if a.status_code != 404 or "Aki" in a.text} == {}
    assert host.base not in stranger.get("/").text


def test_a_watcher_can_post_nothing_but_taking_a_seat(device, host, routes):
    watcher = device().watch(host.code())
    assert "Aki" in watcher.look()
    allowed = [path for path in at_table(routes, host, "POST") if watcher.post(path).status_code != 403]
    assert allowed == [f"{host.base}/seat"]


def test_taking_the_hosts_name_does_not_make_a_host(device, host, routes):
    impostor = device().watch(host.code())
    impostor.submit("seat", person="p1")
    hosting = [(m, path) for m in ("GET", "POST") for path in at_table(routes, host, m) if "/host" in path]
    assert len(hosting) >= 6
    assert {(impostor.get if m == "GET" else impostor.post)(path).status_code for m, path in hosting} == {403}


def test_a_host_who_is_not_playing_can_log(device):
    host = device().make_table()
    for name in ("Aki", "Ben"):
        host.post("people", name=name)
    host.post("start")
    assert host.log({"do": "start_set"}).status_code == 200


def test_no_post_is_taken_without_the_token_or_from_another_origin(host, routes):
    paths = [*at_table(routes, host, "POST"), *(r for m, r in routes if m == "POST" and "<" not in r)]
    for path in paths:
        assert host.submit(path, token="guess").status_code == 403, path
        for origin in ("http://elsewhere.test", "http://127.0.0.1:1", "null"):
            assert host.http.post(path, data={"token": host.token}, headers={"Origin": origin}).status_code == 403
    assert version_in(host.look()) == "1.2"


def test_a_post_without_its_cookie_is_not_given_a_new_one(server, host):
    answer = httpx.Client(transport=server.transport).post(f"{server.url}{host.base}/log", data={"token": host.token})
    assert answer.status_code == 403 and "set-cookie" not in answer.headers


def test_a_locked_table_admits_no_new_device_and_keeps_its_own(device, host):
    code, ben = host.code(), device().sit(host.code(), "Ben")
    host.post("host/lock", locked="yes")
    assert device().get(f"/j/{code}").status_code == 403
    assert ben.get(f"/j/{code}").status_code == 303
    host.post("host/lock", locked="no")
    assert device().get(f"/j/{code}").status_code == 303


def test_removing_a_device_ends_its_streams_and_changes_the_code(device, host):
    old_code = host.code()
    pest, ben = device().sit(old_code, "Pest"), device().sit(old_code, "Ben")
    key = re.search(r'name="device" value="(\w+)"', host.get("host").text)[1]
    with pest.stream() as theirs, ben.stream() as bens:
        next(theirs), next(bens)
        host.post("host/remove", device=key)
        assert list(theirs) == []
        assert host.code() in next(bens)
    assert pest.get("").status_code == pest.get(f"/j/{old_code}").status_code == 404
    assert ben.post("log", undo="1").status_code == 200


def test_deleting_a_table_ends_its_streams(device, host):
    code = host.code()
    with host.stream() as views:
        next(views)
        host.submit("host/delete")
        assert list(views) == []
    assert host.get("").status_code == device().get(f"/j/{code}").status_code == 404


def test_only_the_start_up_link_makes_an_owner_who_lists_and_hosts_every_table(server, device, host):
    owner = device()
    assert owner.get("/owner/guess").status_code == 403
    assert owner.get(f"{host.base}/host").status_code == 404
    assert owner.get(server.owner_path).headers["Location"] == "/"
    assert host.base in owner.get("/").text
    assert owner.get(f"{host.base}/host").status_code == 200
    assert "owner" not in host.get("sheet/qr").text


@pytest.mark.parametrize(
    ("name", "status"), [("rebound.test", 400), ("kumakuku.test.evil.test", 400), ("localhost", 200)]
)
def test_the_host_header_is_checked(device, name, status):
    assert device().http.get("/healthz", headers={"Host": name}).status_code == status


def test_every_answer_has_a_strict_policy_and_no_page_is_cached(host):
    for path in ("/", "", "sheet/menu", "/no/such/page", "qr.svg"):
        headers = host.get(path).headers
        assert headers["Content-Security-Policy"].startswith("default-src 'none'")
        assert "unsafe" not in headers["Content-Security-Policy"]
        assert headers["Cache-Control"] == "no-store"


@pytest.mark.parametrize(
    "back", ["//elsewhere.test", "https://elsewhere.test", "/\\elsewhere.test", "/\t/elsewhere.test"]
)
def test_the_language_switch_leads_only_to_this_site(device, back):
    reader = device()
    assert reader.get("/language/ja", back=back).headers["Location"] == "/"
    assert 'lang="ja"' in reader.get("/").text


def test_names_and_notes_stay_text_on_every_page(device, routes, request):
    host = device().start_game([MARKUP, "{n}{0}"])
    note = {"do": "adjust", "from": "p1", "to": "p2", "chips": 1, "note": f"{MARKUP}\n\nevent: x"}
    host.play({"do": "start_set"}, {"do": "outs", "who": ["p1"]}, note)
    templates = request.config.rootpath / "templates"
    sheets = [
        f"sheet/{path.stem}?person=p1" for path in [*templates.glob("sheets/*"), *templates.glob("kuku21/sheets/*")]
    ]
    pages = [host.get(path) for path in ["/", *sheets, *at_table(routes, host, "GET")] if not path.endswith("/live")]
    with host.stream() as views:
        shown = [next(views), *(page.text for page in pages if "html" in page.headers["Content-Type"])]
    assert sum(MARKUP in text_of(page) for page in shown) > 15
    assert not any("<img src=x" in page for page in shown)
    assert "event: x" in shown[0]


def test_an_oversized_form_is_refused_clearly(host):
    answer = host.post("people", name="x" * 200_000)
    assert answer.status_code == 413 and "too large" in answer.text


def test_people_and_streams_have_limits_with_clear_refusals(server, device):
    host = device().make_table()
    answers = [host.post("people", name=f"n{n}") for n in range(limits.PEOPLE_AT_A_TABLE + 1)]
    assert [answer.status_code for answer in answers[-2:]] == [200, 422]
    assert f"up to {limits.PEOPLE_AT_A_TABLE} people" in answers[-1].text
    with ExitStack() as stack:
        crowd = stack.enter_context(httpx.Client(cookies=host.http.cookies, transport=server.transport))
        url = host.http.base_url.join(host.path("live"))
        streams = [stack.enter_context(crowd.stream("GET", url)) for _ in range(STREAMS_AT_A_TABLE + 1)]
        assert [stream.status_code for stream in streams[-2:]] == [200, 429]
        assert b"Too many pages" in streams[-1].read()


def guess_until_refused(guesser, forwarded_for):
    """How many wrong codes it takes. A count may straddle the turn of a minute, and so be doubled."""
    for count in range(2 * Rates().wrong_codes.most + 2):
        if guesser.http.get("/j/AAAAAA", headers={"X-Forwarded-For": forwarded_for(count)}).status_code == 429:
            return count
    return None


def test_wrong_codes_are_limited_but_a_cafe_can_join_and_forwarded_headers_are_ignored(own_app, device):
    host, guest = device(at=own_app).make_table(), device(at=own_app)
    code = host.code()
    assert {guest.get(f"/j/{code}").status_code for _ in range(150)} == {303}
    assert guess_until_refused(guest, lambda n: f"127.0.1.{n}") >= Rates().wrong_codes.most
    assert host.get("").status_code == 200


def test_forwarded_headers_are_believed_when_asked(tmp_path, device):
    with Server(tmp_path, "--trust-proxy", "127.0.0.1") as proxied:
        assert guess_until_refused(device(at=proxied), lambda n: f"127.0.1.{n}") is None
        answer = httpx.get(proxied.url, headers={"X-Forwarded-Proto": "https"}, trust_env=False)
        assert "Secure" in answer.headers["Set-Cookie"]
