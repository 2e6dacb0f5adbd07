"""Shy Bear on the screen."""

from .screen import Screen


class ShyBearScreen(Screen):
    picture = "cards/shy_bear/bear.svg"

    @staticmethod
    def plain_sight(players: int) -> tuple[str, ...]:
        return ("edition", "last_player") if players == 2 else ("edition",)
