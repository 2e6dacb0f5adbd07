"""The card in a game's box. It carries a house's settings, and no way into any table or group."""

from hashlib import sha256

from msgspec.structs import replace

from ..games import GAMES
from ..games.codec import dump, parse_options
from ..storage.box_cards import BoxCards, HouseRules
from ..storage.store import Store
from ..tables.lobby import choose_options
from .command import Actor, Change
from .new_tables import NewTableFor

OWNERS_HOUSE = ""


def key_of_group(group_id: str) -> str:
    """It needs no storing, since it only picks settings."""
    return sha256(f"card:{group_id}".encode()).hexdigest()[:20]


def is_owners(store: Store, key: str) -> bool:
    return key in BoxCards(store).owners_keys()


def rules_on(store: Store, key: str, game_id: str) -> HouseRules:
    """A card that is not known, such as a deleted group's, has the usual ones."""
    return BoxCards(store).rules(OWNERS_HOUSE if is_owners(store, key) else key, game_id)


def save_rules(store: Store, group_id: str | None, game_id: str, rules: HouseRules) -> None:
    """A group's, or else the owner's."""
    checked = replace(rules, options=dump(parse_options(GAMES[game_id], rules.options)))
    BoxCards(store).save_rules(key_of_group(group_id) if group_id else OWNERS_HOUSE, game_id, checked, group_id)


class FromCard(NewTableFor):
    """A one-off table even from a group's card, since a seat at a group's table would open its league."""

    key: str = ""

    def make(self, store: Store, actor: Actor) -> Change:
        info, rules = super().make(store, actor).info, rules_on(store, self.key, self.game)
        return Change(replace(choose_options(info, rules.options), settings=info.settings | rules.settings))
