"""Redrawing a view in place gives the same page as drawing it afresh."""

import random

NAMES = ["Aki", "Ben", "Chie"]
# For each view, what is wrong once it has been drawn over the one before.
DRAW_EACH = """(views) => {
  const part = document.body.appendChild(document.createElement("div")), fresh = document.createElement("div");
  return views.flatMap((html) => {
    const before = new Map([...part.children].filter((each) => each.id).map((each) => [each.id, each]));
    patch(part, html);
    fresh.innerHTML = html;
    const replaced = [...part.children].filter((each) => before.has(each.id) && before.get(each.id) !== each);
    return [...(part.isEqualNode(fresh) ? [] : [`${part.innerHTML} for ${html}`]), ...replaced.map((each) => each.id)];
  });
}"""


def markup(lot, ids, depth=0):
    parts = []
    for _ in range(lot.randrange(6 - 2 * depth) if depth < 3 else 0):
        if lot.random() < 0.3:
            parts.append(lot.choice([" ", "あ", "<!--b-->"]))
            continue
        tag, attributes = lot.choice(["div", "span"]), lot.choice(["", ' class="a"', ' class="b" title="c"', " hidden"])
        if ids and lot.random() < 0.5:
            tag, attributes = "section", f'{attributes} id="{ids.pop(lot.randrange(len(ids)))}"'
        parts.append(f"<{tag}{attributes}>{markup(lot, ids, depth + 1)}</{tag}>")
    return "".join(parts)


def test_any_view_drawn_over_any_other_comes_out_right_and_keeps_its_named_parts(phone, device):
    mine, lot = phone().become(device().start_game(NAMES)), random.Random(0)
    assert mine.page.evaluate(DRAW_EACH, [markup(lot, list("vwxyz")) for _ in range(2000)]) == []


def test_a_button_whose_job_changes_does_only_the_new_one(phone, device):
    """Undo's place first holds a post that goes back to the lobby."""
    host = device().start_game(NAMES)
    mine = phone().become(host)
    mine.tap("#start-set").tap("#undo").tap("#undo")
    mine.page.locator("#sheet[open]").wait_for()
    host.look()
    assert host.version == "1.2"
