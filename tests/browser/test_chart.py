from itertools import combinations

import pytest

from tests.support.night_tour import play_an_evening

# In chips, read off the axis as a person would.
_DRAWN = """(label) => {
  const line = label.querySelector(".line"), grid = [...document.querySelectorAll(".grid line")];
  const [bottom, top] = [grid[0], grid.at(-1)].map((rule) => rule.getBoundingClientRect().y);
  const end = line.getPointAtLength(line.getTotalLength()).matrixTransform(line.getScreenCTM());
  const { x, width } = line.getBBox(), face = label.querySelector(".finish .face").getBoundingClientRect();
  const chips = ((bottom - end.y) / (bottom - top)) * grid.at(-1).nextElementSibling.textContent;
  const stroke = parseFloat(getComputedStyle(line).strokeWidth);
  return { chips, from: x, to: x + width, face: face.toJSON(), end: end.y, stroke };
}"""


def test_the_chart_draws_twelve_players_as_its_table_tells_them_and_follows_one(phone, device):
    host = device()
    play_an_evening(host)
    reader = phone().become(host).open(f"{host.base}/games/1/").tap("#counts summary")
    rows = [row.locator("td").all_inner_texts() for row in reader.page.locator("#counts tbody tr").all()]
    labels = reader.page.locator("#chart label").all()
    assert (len(labels), len(rows)) == (12, 13)
    drawn = [label.evaluate(_DRAWN) for label in labels]
    for each, column in zip(drawn, zip(*rows, strict=True), strict=True):
        there = [x for x, chips in enumerate(column) if chips != "–"]
        assert (each["from"], each["to"]) == (max(there[0] - 1, 0), there[-1])
        assert each["chips"] == pytest.approx(int(column[there[-1]]), abs=0.3)
    with_faces = [each for each in drawn if each["face"]["height"]]
    assert all(each["face"]["top"] + 12 == pytest.approx(each["end"], abs=1) for each in with_faces)
    assert with_faces[:3] == drawn[:3]
    faces = [each["face"] for each in with_faces]
    assert all(max(abs(a["x"] - b["x"]), abs(a["y"] - b["y"])) >= a["width"] for a, b in combinations(faces, 2))
    assert max(face["right"] for face in faces) <= 360
    assert drawn[7] not in with_faces
    for followed, part in ((2, ".finish .face"), (7, "input")):
        labels[followed].locator(part).tap()
        assert [label.evaluate(_DRAWN)["stroke"] > 3 for label in labels] == [n == followed for n in range(12)]
        assert labels[followed].locator(".finish .face").is_visible()


def test_sideways_a_step_shows_its_move_beside_the_table(phone, device):
    host = device()
    play_an_evening(host)
    page = phone(size=(844, 340)).become(host).open(f"{host.base}/games/1/?move=9").page
    stepper, *parts = (page.locator(part).bounding_box() for part in (".stepper", ".moment", ".told"))
    assert all(part["y"] + part["height"] <= stepper["y"] for part in parts)
