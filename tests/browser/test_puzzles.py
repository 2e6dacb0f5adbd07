"""A puzzle in a real browser."""

from playwright.sync_api import expect


def test_a_puzzle_is_played_from_memory_and_its_result_is_copied(phone):
    mine = phone().open("/")
    page = mine.page
    mine.taps_for("#puzzles", "#memory", "#level-1")
    page.wait_for_url("**/puzzles/1/*memory=1")
    for turn in (1, 2):
        mine.tap(".onward .primary").page.wait_for_url(f"**turn={turn}*")
    page.go_back()
    page.wait_for_url("**/puzzles")

    mine.open("/puzzles/3/3?turn=99").tap("#answer-acorn").sees("Right!", "#verdict")
    mine.tap("#suspect-grapes")
    expect(page.locator(".suspects > p").filter(visible=True)).to_contain_text("Everyone saw Grapes.")
    mine.taps_for("#share summary", "#copy")
    expect(page.locator("[data-outcome=copied]")).to_be_visible()
