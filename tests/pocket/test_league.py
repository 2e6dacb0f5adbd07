"""A group on one phone."""

from tests.support.effort import thorough


@thorough
def test_a_group_plays_two_nights_and_keeps_its_league(offline, tmp_path):
    phone = offline.open("/groups/new")
    phone.page.fill("[name=title]", "Family")
    phone.page.fill("[name=names]", "Aki、Ben")
    phone.tap("form .primary")
    for night in range(2):
        if night:
            phone.open().taps_for(".group .golden", "#go")
        phone.taps_for("#start", "#start-set", "#pick-p2", "#outs", "#open-menu", "#sheet [hx-get$='/end']")
        phone.tap("#end-counted").sees("Aki wins", "#view")
    phone.open().tap(".group .i-trophy").sees("2 wins", ".leaders")
    rows = phone.download("a[href$='results.csv']", tmp_path).read_text(encoding="utf-8-sig").splitlines()
    assert [row.split(",")[4] for row in rows] == ["Player", "Aki", "Ben", "Aki", "Ben"]
    phone.tap(".standing").sees("2 ahead, 0 behind", "#rivals")
