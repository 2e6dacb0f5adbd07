"""A puzzle on the screen: what its templates know as `puzzle`."""

from typing import NamedTuple

from ...games.interface import Player
from ...games.shy_bear import events as bear
from ...games.shy_bear.cards import CARDS, Card
from ...tables.faces import ANIMALS
from ...words.page_voices import page_voice, with_faces
from ...words.voice import Voice
from .drawing import Drawing, draw
from .narrator import NARRATOR
from .notebook import name_sighting
from .puzzles import PLAYERS, YOU, Puzzle
from .suspects import Suspect, suspects

NOT_YET = "not_yet"
ANSWERS = (*CARDS, NOT_YET)
FACES = {player: ANIMALS.index(player) for player in PLAYERS}

# The picture says these, or else they change nothing.
_UNSAID = bear.WentToPlaza | bear.AcornKept | bear.NoEffect | bear.NothingMoved | bear.MayLook | bear.MustChooseFacing


class Scene(NamedTuple):
    """One turn, in pictures and in words."""

    number: int
    kind: str  # "hit", "miss", "show", "swap" or "recover".
    by: Player
    of: Player | None
    card: Card | None
    lines: list[str]
    saw: list[tuple[str, tuple[Card, ...]]]  # In private, each with its label.


class PuzzlePage:
    you = YOU
    cards = CARDS

    def __init__(self, puzzle: Puzzle, voice: Voice) -> None:
        self.level, self.seed, self.day = puzzle.level, puzzle.seed, puzzle.day
        self._game = puzzle.deal()
        names = {player: voice.plain(f"face.{player}") for player in PLAYERS}
        self.say = with_faces(page_voice(voice.voice, names), tuple(FACES.items()))
        self.turns = len(self._game.turns) - 1
        self.food = self._game.food
        self.foods = self._game.foods
        (self.dealt,) = self._game.turns[0].saw.values()

    def verdict(self, answer: str) -> str:
        if len(self.foods) == 1:
            return "right" if answer == self.food else "could_know" if answer == NOT_YET else "wrong"
        if answer == NOT_YET:
            return "right_to_wait"
        return "lucky" if answer == self.food else "too_soon" if answer in self.foods else "wrong"

    def drawing(self, number: int | None = None) -> Drawing:
        """The table after this turn, with its player marked. With no number, as the puzzle leaves it."""
        turns = self._game.turns if number is None else self._game.turns[: number + 1]
        drawing = draw(turns[-1].layout, so_far=(event for turn in turns for event in turn.events))
        marks = {self.scene(number).by: "turn"} if number else {}
        marks |= {player: "out" for player, status in turns[-1].layout.statuses.items() if status == "out"}
        seats = [seat._replace(status=marks.get(seat.player, "")) for seat in drawing.seats]
        return drawing._replace(seats=seats, face_up=turns[-1].own)

    def scenes(self) -> list[Scene]:
        return [self.scene(number) for number in range(1, self.turns + 1)]

    def scene(self, number: int) -> Scene:
        turn, say = self._game.turns[number], self.say
        looked = any(sighting.kind == "looked_at" for sighting in turn.saw)
        unsaid = _UNSAID | bear.LookedAtHands | bear.LookedAtPlaces if looked else _UNSAID
        told = NARRATOR.tell([event for event in turn.events if not isinstance(event, unsaid)], say)
        lines = [line.text for line in told if line.rule != "bear.swap.sideways"]
        had = [card for cards in self._game.turns[number - 1].own.values() for card in cards]
        saw = []
        for sighting, cards in turn.saw.items():
            if sighting.kind != "held":
                saw.append((name_sighting(sighting, YOU, say), cards))
            elif new := tuple(card for card in cards if card not in had and sighting.spot.kind == "hand"):
                saw.append((say("shy_bear.puzzle.got"), new))
        match turn.events[0]:
            case bear.Asked(by, of, card, hit):
                return Scene(number, "hit" if hit else "miss", by, of, card, lines, saw)
            case bear.Revealed(by, card):
                return Scene(number, "show", by, None, card, lines, saw)
            case bear.Swapped(by, place):
                return Scene(number, "swap", by, place.of, None, lines, saw)
        assert isinstance(turn.events[0], bear.Recovered)
        return Scene(number, "recover", turn.events[0].by, None, None, lines, saw)

    def suspects(self) -> list[Suspect]:
        def told(number: int) -> str:
            return self.say("shy_bear.puzzle.then", n=number, what=self.scene(number).lines[0])

        return suspects(self._game.crossed, self._game.whereabouts(), told, self.say)
