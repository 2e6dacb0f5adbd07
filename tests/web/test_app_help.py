"""Help with the app is held to the screens. A failure here names the topic to mend in an app-help.toml."""

import html
import re
from urllib.parse import urldefrag

import pytest

from companion.rulebook import topics
from companion.rulebook.app_help import ONE_PHONE, PHONES, label
from companion.words.voice import VOICES
from tests.support.device import text_of

NAMES = ["Aki", "Ben", "Chie", "Dan"]
SOME_PLAY = {
    "kuku21": [{"do": "start_set"}, {"do": "outs", "who": ["p2"]}],
    "shy_bear": [{"do": "ask", "by": "p1", "of": "p2", "card": "salmon", "hit": False}],
}
AT_HAND = ("", "sheet/menu", "sheet/records", "sheet/person?person=p2")
IDS = "undo correct join no_phone come_and_go seat_order rename sound language end share league"
NOTHING_TO_MEND_IN_A_LOBBY = {"app.undo", "app.correct"}


def stages(host, game):
    host.make_table(game, NAMES[0])
    host.post("people", name=", ".join(NAMES[1:]))
    yield "lobby"
    host.post("start")
    host.play(*SOME_PLAY[game])
    yield "playing"
    if game == "kuku21":
        host.post("chips", kind="real")
        yield "real chips"
    host.play({"do": "end"})
    yield "over"


def topic_page(reader, topic):
    return reader.get(f"/rules/{topic}", table=reader.base.rpartition("/")[2]).text


def buttons(reader, topic):
    found = re.findall(r'to-control"\s+href="([^"]*)"\s*>(.*?)</a>', topic_page(reader, topic), re.DOTALL)
    return [(html.unescape(address), text_of(words)) for address, words in found]


def follow(reader, address):
    path, fragment = urldefrag(address)
    page = reader.get(path + fragment.replace("=", "/"))
    assert page.status_code == 200, address
    return text_of(page.text)


def test_the_topics_are_the_public_ones_and_each_is_a_few_sentences_in_every_voice():
    assert list(topics()) == [f"app.{name}" for name in IDS.split()]
    for topic in topics().values():
        for game in SOME_PLAY:
            for edition in (PHONES, ONE_PHONE):
                en, ja, easy = (topic.text(voice, game, edition) for voice in VOICES)
                assert 2 <= en.count(".") <= 3, (topic.id, game, edition)
                assert "{" not in en + ja + easy and not re.search("[一-鿿]", easy + topic.title.easy), topic.id


@pytest.mark.parametrize("game", SOME_PLAY)
def test_every_button_leads_to_its_control_and_every_label_quoted_is_on_a_screen(device, game):
    host, followed, screens = device(), set(), dict.fromkeys(topics(), "")
    for stage in stages(host, game):
        at_hand = " ".join(text_of(host.get(path).text) for path in AT_HAND)
        before = host.look()
        for topic in topics().values():
            offered = buttons(host, topic.id)
            assert offered or (stage == "lobby" and topic.id in NOTHING_TO_MEND_IN_A_LOBBY), (topic.id, stage)
            screens[topic.id] += at_hand
            for address, words in offered:
                there = follow(host, address)
                meant = [b for b in topic.buttons if label(b.label, "en") == words and b.game in (None, game)]
                arrived = [button for button in meant if label(button.finds, "en") in there]
                assert arrived, f"{topic.id}: in the {stage} stage, “{words}” does not lead to its control"
                followed.update(arrived)
                screens[topic.id] += there
        assert text_of(host.look()) == text_of(before)

    for topic in topics().values():
        own = [part for part in (*topic.lines, *topic.buttons) if part.game in (None, game)]
        own = [part for part in own if ONE_PHONE not in part.when]
        assert [part for part in own if part in topic.buttons and part not in followed] == [], topic.id
        quoted = {key for part in own if part in topic.lines for key in part.labels}
        assert [key for key in quoted if label(key, "en") not in screens[topic.id]] == [], topic.id


def test_a_watcher_is_led_only_where_they_may_go_and_a_stranger_nowhere(device):
    host = device().start_game(NAMES)
    watcher = device().watch(host.code())
    led = {topic for topic in topics() for address, _ in buttons(watcher, topic) if follow(watcher, address)}
    assert led == {"app.join", "app.sound", "app.language", "app.share", "app.league"}
    passed_on = device().get("/rules/app.rename", table=host.base.rpartition("/")[2]).text
    assert "“People” in the menu" in passed_on and host.base not in passed_on
