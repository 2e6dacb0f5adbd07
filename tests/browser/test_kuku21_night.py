"""A whole game in real browsers, with the taps counted against the design's budget."""

import re


def chips(phone):
    seats = phone.page.locator(".seat").all()
    return {seat.locator(".name").inner_text(): int(seat.locator("b").inner_text()) for seat in seats}


def test_from_the_qr_code_to_the_winner(phone, server):
    aki, ben, chie, dai = phone().open("/"), phone(), phone("ja"), phone()
    requested = []
    aki.page.on("request", lambda request: requested.append(request.url))
    aki.page.fill("[name=name]", "Aki")
    aki.tap("#make-table")
    link = aki.scan()
    assert re.fullmatch(rf"{server.public_url}/j/\w{{6}}\?openExternalBrowser=1", link)
    assert aki.page.evaluate("isSecureContext") is False

    for guest, name in ((ben, "Ben"), (chie, "ちえ")):
        guest.page.goto(link)
        guest.page.locator("input:focus").press_sequentially(name)
        assert guest.taps_for(".primary") == 1
        aki.sees(name, "#lobby")
    aki.tap("#add").page.fill("#sheet [name=name]", "Dai")
    aki.tap("#sheet .primary").tap("#sheet [data-close]")
    dai.page.goto(link)
    assert dai.taps_for(("[name=person]", "Dai")) == 1
    aki.tap("#settings").tap("#setup").page.fill("#sheet [name=chips]", "6")
    aki.taps_for("#sheet .primary", "#settings", "#chips-real", "#first", ("#sheet button", "Dai"))
    aki.taps_for("#start", "#start-set")

    # Results only.
    ben.sees("Round 1")
    assert ben.taps_for("#pick-p1", "#outs") == 2
    chie.sees("Akiはアウト")
    assert chie.taps_for("#ceremony", ("#sheet button", "ちえ")) == 2
    ben.sees("ちえ 1", "#news")
    assert ben.taps_for("#pick-p1", "#pick-p2", "#outs") == 3
    aki.sees("Round 3")
    assert chips(aki) == {"Aki": 1, "Ben": 2, "ちえ": 8, "Dai": 4}
    assert aki.taps_for("#undo") == 1
    ben.sees("Undone: round 2, Aki and Ben out")
    ben.tap("#redo")

    # Turn by turn. Ben deals, so the order is ちえ, Dai, Aki, Ben.
    ben.tap("#logging")
    assert ben.taps_for("#swap") == 1
    assert ben.taps_for("#effect", ("#sheet button", "Through")) == 2
    ben.sees("the request moves to Ben")
    assert ben.taps_for("#effect", ("#sheet button", "Cat")) == 2
    aki.sees("Cat! ちえ had it first, so is out, and pays 3")
    assert aki.taps_for("#stay") == 1
    assert aki.taps_for("#effect", ("#sheet button", "Horse")) == 2
    assert aki.taps_for("#swap") == 1
    aki.tap("#numbers").page.locator("#sheet input:focus").wait_for()
    aki.page.keyboard.type("1915")
    aki.page.keyboard.type("7")
    aki.tap("#sheet .primary")
    dai.sees("Dai is out, and pays 3")

    # Round 4: ちえ deals. Dai swaps with Aki and is handed the Jester, then Ben calls the Owl.
    dai.tap("#swap")
    assert dai.taps_for("#jester", ("#sheet button", "Dai")) == 2
    assert dai.taps_for("#owl", ("#sheet button", "Ben")) == 2
    assert dai.taps_for("#pick-p1", "#outs") == 2
    dai.taps_for("#logging", "#pick-p2", "#outs")
    aki.sees("ちえ survives, and takes the pot of 15")

    # A reload and a restart keep the seat, and the QR code is still within reach.
    server.stop()
    aki.sees("Offline", "#offline")
    server.start()
    ben.page.reload()
    assert ben.page.locator("[data-you]").inner_text() == "Ben"
    assert ben.tap("#open-qr").scan() == link
    aki.taps_for("#start-set", "#pick-p1", "#outs", "#pick-p2", "#pick-p4", "#outs")
    for each in (aki, ben, dai):
        each.sees("ちえ wins with 24 chips.")
    chie.sees("ちえが24点で優勝！")

    aki.tap("#again")
    dai.sees("Give everyone 6 chips.")
    assert all(url.startswith(server.public_url) for url in requested)
