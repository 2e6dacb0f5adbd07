from tests.support.ledger_tour import START, outs


def test_a_forgotten_ceremony_reaches_the_other_phones_and_can_be_undone(phone, device):
    host = device().start_game(["Aki", "Ben", "Chie"])
    host.play(START, outs(1), outs(3), outs(1))
    mine, other = phone().become(host), phone().become(device().sit(host.code(), "Ben"))
    mine.open(f"{host.base}/games/1/ledger").taps_for("#round-1 a", "#ceremony-p2", "#choose button")
    mine.sees("Aki and Chie each give 1 to Ben.", "#apply")
    mine.tap("#moved-no")
    other.sees("Aki and Chie each give 1 to Ben.", "#news .todo")
    mine.sees("Undo: the amendment", "#undo")
    mine.tap("#undo")
    other.sees("Ben gives 1 each to Aki and Chie.", "#news .todo")


def test_the_ledger_follows_the_game_and_each_arrow_goes_back_one_page(phone, device):
    host = device().start_game(["Aki", "Ben", "Chie"])
    host.play(START, outs(1), outs(2), outs(3), outs(1, 2), START, outs(1))
    reader = phone().become(device().sit(host.code(), "Ben")).open(f"{host.base}/games/1/")
    reader.taps_for("#accounts summary", "a[href$='/ledger']", "#round-1 summary")
    host.play(outs(3))
    reader.sees("Chie", "#round-2 .payment")
    assert reader.page.locator("#round-1 details[open]").count() == 1
    reader.taps_for("a[href='?set=1']", "#round-4 a", "#ceremony-p3", "#choose button")
    reader.sees("Ceremony added: Chie", "#apply")
    reader.tap(".bar .i-back").page.wait_for_url("**/ledger?set=1")
    reader.tap(".bar .i-back").page.locator("#accounts[open]").wait_for()
    reader.taps_for("a[href='?move=0']", "#step-on", ".bar .i-back")
    reader.page.locator("#accounts[open]").wait_for()
