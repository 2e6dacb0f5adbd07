from companion.words.narrator import Line

from ..rules import Took


class StonesNarrator:
    def tell(self, events, say):
        return [
            Line(say("stones.took", who=event.by, n=event.n))
            if isinstance(event, Took)
            else Line(say("stones.won", who=event.who), todo=True, rule="stones.last")
            for event in events
        ]

    def label(self, events, say):
        return self.tell(events, say)[0].text

    def standing(self, summary, say):
        return [say("stones.left", n=summary["heap"])]


NARRATOR = StonesNarrator()
