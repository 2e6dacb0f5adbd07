from tests.support.night_tour import play_an_evening

_DRAWN = """(figure) => {
  const svg = figure.querySelector("svg"), line = svg.querySelector(".line"), frame = svg.getBoundingClientRect();
  const chips = (length) => svg.viewBox.baseVal.height - line.getPointAtLength(length).y;
  const { x, width } = line.getBBox();
  return { last: chips(line.getTotalLength()), from: x, to: x + width, width: frame.width, height: frame.height };
}"""


def test_the_chart_draws_twelve_players_as_its_table_tells_them(phone, device):
    host = device()
    play_an_evening(host)
    page = phone().become(host).open(f"{host.base}/games/1/").tap("summary").page
    rows = [row.locator("td").all_inner_texts() for row in page.locator("#counts tbody tr").all()]
    figures = page.locator("#chart figure").all()
    assert (len(figures), len(rows)) == (12, 13)
    for figure, column in zip(figures, zip(*rows, strict=True), strict=True):
        drawn, there = figure.evaluate(_DRAWN), [x for x, chips in enumerate(column) if chips != "–"]
        assert (drawn["from"], drawn["to"]) == (there[0], there[-1] + 1)
        assert round(drawn["last"]) == int(column[there[-1]]) == int(figure.locator("b").inner_text())
        assert drawn["width"] >= 120 and drawn["height"] >= 70
