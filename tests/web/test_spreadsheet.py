import pytest

from companion.web.views.spreadsheet import as_text

CHANGED = {
    "formulas": "=1+1|+81|-a|@a|＝a| =a|TRUE|#N/A|#div/0!",
    "numbers": "007|1,000|1e5|1E+5|5%|(5)|$5|5 €|￥500|1 1/2",
    "dates": "1-2|1/2|May 1|1 May|1-may|MAY1|Sept. 3|March 2024|May 1st, 2024|Mon, Dec 7|2024-05-01T10:30:00Z",
    "times": "10:30|10:30 PM|10am|7 p|7 p.m.|May 1 10:30",
    "Japanese dates": "1月2日|１月２日|2024年5月|2024年5月1日(水)|一月二日|㋀2日",
    "eras": "令和6年5月1日|令和元年5月|R6.5.1|H30/4/1",
    "Japanese times": "10時30分|10時|10時30分15秒|午後3時|3:00 午後|十時三十分",
}


@pytest.mark.parametrize("kind", CHANGED)
def test_what_a_spreadsheet_would_change_gets_an_apostrophe(kind):
    assert [typed for typed in CHANGED[kind].split("|") if as_text(typed) != f"'{typed}"] == []


def test_ordinary_names_are_left_alone():
    names = "May|April|June B|Mayu 2|Marco 1|Player 1|P1|R2-D2|Sam 2|3号|五月|三日月|一|月子|1年2組|時男|O’Brien|-"
    assert [name for name in names.split("|") if as_text(name) != name] == ["-"]
