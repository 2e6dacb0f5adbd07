"""Shy Bear's answers about the game in hand. They come from the cards as they lie, and recall nothing."""

from collections.abc import Sequence

from ...games.interface import Player
from ...games.shy_bear.state import Spot
from ...web.views.table_answers import TableAnswers
from .screen import ShyBearScreen


class ShyBearAnswers(TableAnswers):
    play: ShyBearScreen

    def applied(self, ruling: str) -> str | None:
        is_on_setting_up = ruling.startswith("bear.setup")
        return self.say("shy_bear.answer.players", n=len(self.play.layout.players)) if is_on_setting_up else None

    def turn(self, who: Sequence[Player]) -> list[str]:
        layout = self.play.layout
        if layout.phase == "over":
            return [self.say(f"shy_bear.standing.{'won' if layout.winner else 'no_winner'}", who=layout.winner)]
        return [self.say(f"shy_bear.standing.{layout.phase}", who=layout.waiting_for)]

    def still_in(self, who: Sequence[Player]) -> list[str]:
        left = self.play.layout.not_out()
        return [self.say("shy_bear.answer.still_in" if left else "shy_bear.answer.nobody", who=left), *self.holding(())]

    def holding(self, who: Sequence[Player]) -> list[str]:
        players = self.play.layout.players
        return [self._cards_of(player) for player in [p for p in who if p in players] or players]

    def _cards_of(self, player: Player) -> str:
        layout = self.play.layout
        status = layout.statuses[player]
        key = "with_acorn" if status == "in" and layout.acorn_owner == player else status
        hand, known, unknown = (len(layout.pile(Spot(kind, player))) for kind in ("hand", "known", "unknown"))
        return self.say(f"shy_bear.standing.{key}", who=player, hand=hand, known=known, unknown=unknown)


ANSWERS = ShyBearAnswers
