from pathlib import Path

from companion.web.views.screen import Screen

from .narrator import NARRATOR


class StonesScreen(Screen):
    picture = "stones/picture.svg"
    narrator = NARRATOR
    folder = Path(__file__).parents[1]

    @property
    def heap(self):
        return self._state.heap

    @property
    def turn(self):
        return self._state.turn


SCREEN = StonesScreen
