"""Whole games from several phones, within the tap counts."""

from playwright.sync_api import expect

from tests.support.shy_bear_tour import ask


def sit_down(phone, device, names, edition):
    host = device().make_table("shy_bear", names[0])
    phones = [phone().become(each) for each in [host, *(device().sit(host.code(), name) for name in names[1:])]]
    phones[-1].taps_for("#settings", f"#edition-{edition}", "#done", "#start")
    return host, phones


def logger(phones):
    """Log on one phone, once it has caught up. Every phone must then be told."""

    def log(phone, taps, told):
        count = phone.taps_for(*taps)
        for each in phones:
            each.sees(told, "#news")
        return count

    return log


def test_a_game_under_the_original_rules_from_three_phones(phone, device):
    _, phones = sit_down(phone, device, ["Ana", "Ben", "Cho"], "original")
    ana, ben, cho = phones
    log = logger(phones)
    ana.sees("two spares where nobody sits", "#news")
    ana.sees("Shy Bear Original rules", "#title")

    assert log(ana, ["#ask-p2", "#card-honey", "#hit"], "Ana ⇄ Cho") == 3
    assert log(ben, ["#ask-p3", "#card-apple", "#miss"], "Ben lays a card face down, upright.") == 3
    assert log(cho, ["#swap", "#swap-spare-2"], "Cho swaps a card for spare card 2.") == 2
    assert log(ana, ["#show", "#show-insect"], "Ana may see up to 2 face-down cards.") == 2
    assert log(ana, ["#look-spare-1", "#also-p2-known"], "Ana looks at Ben’s upright card.") == 2

    # An empty hand is offered the recovery alone, and the errata.
    expect(ben.page.locator("#felt button, #controls button, #controls a")).to_have_count(3)
    assert ben.page.locator("#errata-rule").get_attribute("href").startswith("/rules/bear.errata?table=")
    assert log(ben, ["#recover-known"], "Ben takes an upright card") == 1
    assert log(cho, ["#undo"], "Taken back: Ben takes a card back") == 1
    assert log(ana, ["#recover-known"], "Ben takes an upright card") == 1

    assert log(cho, ["#guess", "#card-acorn", "#wrong"], "Cho turns all their cards face up.") == 3
    log(cho, ["#open", "#card-walnut", "#card-grapes", "#opened"], "Cho is out for the wrong guess.")
    assert log(ana, ["#guess", "#card-chestnut", "#right"], "Ana wins!") == 3
    ben.sees("Ana 1 Ben 0 Cho 0", "#wins")

    cho.tap("#review").tap("#open-review").sees("Ana wins!", "#result")
    ben.sees("Cho opened the review, so the ending is final.")
    expect(ben.page.locator("#undo")).to_have_count(0)
    assert ben.taps_for("#again") == 1
    ana.sees("Ben: whom will you ask?", "#cue")


def test_a_game_under_the_revised_rules_from_two_phones(phone, device):
    _, phones = sit_down(phone, device, ["Ana", "Ben"], "liberation")
    ana, ben = phones
    log = logger(phones)
    ana.sees("Revised rules", "#title")

    assert log(ana, ["#show", "#show-apple"], "Ana and Ben each put in one hand card") == 2
    assert log(ben, ["#ask-p1", "#card-honey", "#miss"], "a miss") == 3
    assert log(ana, ["#recover-unknown"], "takes a sideways card") == 1
    assert log(ben, ["#ask-p1", "#card-grapes", "#hit"], "Ana may see up to 2 cards") == 3
    # Ben holds one card, so there is no second to ask about.
    assert log(ana, ["#look-p2"], "Ana sees one card in Ben’s hand") == 1
    assert log(ana, ["#swap", "#swap-p2-known"], "Ana swaps a card for Ben’s upright card.") == 2
    assert log(ben, ["#show", "#show-insect"], "Ben may see up to 2 face-down cards.") == 2
    assert log(ben, ["#look-p2-unknown", "#stop"], "Ben turns their sideways card upright.") == 2

    ana.taps_for("#guess", "#card-honey", "#right")
    ben.sees("Ana wins!", "#news")


def test_a_contradiction_is_shown_to_every_phone_and_explained_only_on_request(phone, device):
    _, phones = sit_down(phone, device, ["Ana", "Ben"], "original")
    ana, ben = phones
    log = logger(phones)
    log(ana, ["#ask-p2", "#card-honey", "#miss"], "a miss")
    log(ben, ["#ask-p1", "#card-apple", "#miss"], "for Apple")

    ana.taps_for("#ask-p2", "#card-honey", "#hit")
    for each in phones:
        each.sees("This does not fit", "#dispute")
        assert "move 1" not in each.page.content().lower()
    ben.tap("#dispute button", "Why?")
    ana.sees("Ben said they had no Honey on move 1, and cannot have got it since.", "#dispute")
    log(ana, ["#dispute .go-back", "#notice [name=back_to]"], "2 entries undone")
    expect(ben.page.locator("#dispute")).to_have_count(0)
    ben.sees("Ana: whom will you ask?", "#cue")


def test_an_earlier_question_reaches_a_phone_only_once_notes_are_on(phone, device):
    host, (ana, ben) = sit_down(phone, device, ["Ana", "Ben"], "original")
    log = logger([ana, ben])
    log(ana, ["#ask-p2", "#card-honey", "#miss"], "for Honey")
    log(ben, ["#swap", "#swap-spare-1"], "Ben swaps")

    def mentions():
        """Everything sent to a fresh page, its stream included, as it follows every way to the log."""
        sent, wire = [], ben.context.new_cdp_session(ben.page)
        wire.send("Network.enable")
        wire.on("Network.eventSourceMessageReceived", lambda message: sent.append(message["data"]))
        sent.append(ben.page.goto(f"{ben.url}{host.base}/").text())
        while not any(text.startswith("<div") for text in sent):
            ben.page.wait_for_timeout(20)
        for button in ("#open-menu", "#swap"):
            with ben.page.expect_response("**/sheet/*") as answer:
                ben.tap(button)
            sent.append(answer.value.text())
            ben.tap("#sheet [data-close]")
        for path in ("games/1/", "games/1/?move=1", "games/1/record.json"):
            sent.append(ben.page.evaluate("path => fetch(path).then((answer) => answer.text())", path))
        wire.detach()
        return sum("honey" in text.lower() for text in sent)

    assert mentions() == 0
    ana.taps_for("#open-menu", "#menu-aids", "#menu-notes", "#notes-on")
    ben.sees("Ana turned notes on for everyone.")
    assert mentions() == 3


def test_the_notebook_is_marked_a_tap_a_card_and_keeps_up_with_the_table(phone, device):
    host, (ana, ben) = sit_down(phone, device, ["Ana", "Ben"], "original")
    ben.taps_for("#open-menu", "#menu-aids", "#menu-handicap", "#grant-p1")
    ana.sees("Ana now has the private notebook.", "#news")
    ana.tap("#notebook").sees("any of these 9", "#candidates")
    ana.tap("#mark-honey").tap("#mark-apple").sees("any of these 7", "#candidates")
    ben.tap("#notebook").sees("only on the phone that the table gave it to", "#sheet")

    # Play moves on under the open sheet, and back.
    host.play(ask(1, 2, "walnut"))
    ana.sees("You laid down: which card?", "#asking")
    expect(ana.page.locator("#sheet .todo")).to_have_text(ana.page.locator("#news .todo").all_text_contents())
    assert ana.page.locator("#sheet .todo").count()
    ana.tap("#mark-acorn").sees("Acorn does not fit with what you marked before", "#refused")
    ana.tap("#mark-honey").tap("#suspect-apple").sees("Apple was dealt to you.", "#why-apple")
    host.post("log", undo="1")
    expect(ana.page.locator("#sightings > div")).to_have_count(1)
    ana.tap("#sightings [aria-label='Rub out Apple']").sees("any of these 8", "#candidates")

    # However many marks were made, Back is one step to the table.
    ana.page.go_back()
    expect(ana.page.locator("#sheet")).to_be_hidden()
    expect(ana.page.locator("#felt")).to_be_visible()


def test_notes_keep_up_and_the_review_keeps_the_readers_place(phone, device):
    host = device().start_game(["Ana", "Ben", "Cho"], "shy_bear", wrong_guess="miss")
    host.post("notes", notes="on")
    ana = phone().become(host).tap("#story")
    ana.sees("any of these 9", "#candidates")
    host.play(ask(1, 2, "walnut", True), ask(2, 3, "salmon", True), ask(3, 1, "apple"))
    ana.sees("any of these 7", "#candidates")
    expect(ana.page.locator("#grid .no")).to_have_count(1)

    host.play({"do": "end"})
    ana.page.locator("#ending").wait_for()
    ana.tap("#history summary")
    # Taken at the tap itself, since Playwright scrolls about while it waits for a new link to settle.
    ana.page.evaluate("addEventListener('click', () => (sessionStorage.place = scrollY), true)")
    ana.page.locator("#history a").last.tap()
    ana.page.locator("#told").wait_for()
    place = float(ana.page.evaluate("sessionStorage.place"))
    assert place > 300
    ana.tap("#step-back").sees("Cho asks Ana", "#told")
    ana.tap(".bar .i-back").sees("Nobody won", "#result")
    ana.page.wait_for_function("place => Math.abs(scrollY - place) < 2", arg=place)
