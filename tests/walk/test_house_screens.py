"""The screens of a café's server, which no tour reaches, since they need its owner."""

import pytest

from tests.walk.test_screens import faults_of, looks_for


def tour(phone, owner_path):
    phone.open(owner_path).tap("#owner").tap("#back-up")
    yield "owner"
    phone.tap("#box-card").tap("summary")
    yield "print"
    phone.open(phone.page.get_attribute("#card-qr", "src").removesuffix("/qr.svg"))
    yield "box"


@pytest.mark.parametrize("lang", ["en", "ja"])
def test_the_houses_screens(server, phone, device, lang):
    device().make_table(name="みほ")
    mine = phone(lang)
    faults = [
        f"{screen}: {fault}"
        for number, screen in enumerate(tour(mine, server.owner_path))
        for fault in faults_of(mine, f"house-{lang}-{screen}", True, *looks_for(lang, number))
    ]
    assert not faults, "\n".join(faults)
