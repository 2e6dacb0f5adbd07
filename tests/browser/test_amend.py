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
