import re

from companion.rulebook import cards
from tests.support.device import text_of
from tests.support.night_tour import END, START_SET, freeze, outs

NAMES = ["Aki", "Ben", "Chie", "Dai"]


def ask(by, of, card, hit):
    return {"do": "ask", "by": by, "of": of, "card": card, "hit": hit}


def view_of(device):
    """The board without its list of card effects, which names every card."""
    return device.get("board").text.partition('<ul class="effects"')[0]


def test_the_board_is_for_those_at_the_table_and_has_no_controls(device):
    host = device().start_game(NAMES)
    assert device().get(f"{host.base}/board").status_code == 404
    tv = device().watch(host.code())
    assert f'href="{host.base}/board"' in tv.get("seat").text
    page = tv.get("board").text
    assert host.code() in page
    assert not re.search(r"<(form|input)|<button(?![^>]*data-aloud)|hx-post", page)


def test_the_stream_tells_each_turn_and_follows_the_table_to_its_next_game(device):
    host = device().start_game(NAMES, chips=10)
    host.post("logging", by="turns")
    with device().watch(host.code()).stream(view="board") as views:
        assert "Aki deals" in text_of(next(views))
        for move, expected in [
            (START_SET, "Ben: stay, or swap?"),
            ({"do": "ask", "by": "p2"}, "Chie: swap, or use an effect?"),
            ({"do": "refuse", "by": "p3", "card": 20}, "Ben 8 ↓1 Out"),
            (END, "share the win, with 9 each"),
        ]:
            host.play(move)
            assert expected in text_of(next(views))
        host.post("again", lobby=1)
        assert "4 at the table" in text_of(next(views))
        host.post("plan", game="shy_bear")
        assert 'data-game="shy_bear"' in next(views)


def test_the_board_follows_the_longest_names_and_news(device):
    names = [animal * 40 for animal in "🐭🐮🐯🐰🐲🐍🐴🐑🐵🐔🐶🐗"]
    host, everyone = device("ja").start_game(names), range(1, 13)
    with host.stream(view="board") as views:
        next(views)
        show = {"do": "show", "cards": {f"p{n}": 5 for n in everyone}, "force": True}
        stays = [{"do": "stay", "by": f"p{n}"} for n in (*everyone[1:], 1)]
        for move in [START_SET, *stays, show, *[outs(*everyone)] * 3, END]:
            host.play(move)
            view = next(views)
            assert all(name in view for name in names)


def test_a_shy_bear_board_forgets_all_but_the_last_move_even_in_a_dispute(device):
    host = device().start_game(NAMES, "shy_bear")
    host.play(ask("p1", "p2", "honey", False))
    assert "Honey" in view_of(host)
    host.play(ask("p2", "p3", "apple", False))
    page = view_of(host)
    assert "Apple" in page
    assert "honey" not in page.lower()

    host.play(ask("p3", "p4", "grapes", False))
    assert host.log(ask("p4", "p2", "honey", True)).status_code == 409
    page = text_of(view_of(host))
    assert "does not fit what was logged earlier" in page
    assert "Apple" not in page
    assert "Move 1" not in page


def test_the_board_lists_each_effect_of_the_game_being_played_once(device):
    host = device().start_game(NAMES)
    (shown,) = re.findall(r'<ul class="effects"[^>]*">(.*?)</ul>', host.get("board").text, re.S)
    assert "11 House / 19 Horse: May say" in text_of(shown)
    assert all(card.name("en") in shown for card in cards()["kuku21"].values())


def test_a_frozen_game_is_shown_as_it_was_played(device, own_app):
    host = device(at=own_app).start_game(NAMES)
    host.play(START_SET, outs(2))
    freeze(own_app, host, 1, lambda summary: summary["chips"].update(p2=77))
    page = text_of(view_of(host))
    assert "Ben: 77" in page
    assert "since been corrected" in page
