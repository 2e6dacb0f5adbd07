"""Kuku21's answers about the game in hand: whose turn it is, who is still in, and why someone has so many chips."""

from collections import Counter
from collections.abc import Sequence

from ...games.interface import Player, Term
from ...games.kuku21.events import Paid
from ...web.views.table_answers import TableAnswers
from .screen import Kuku21Screen

MOST_LEDGER_LINES = 8
# The rulings by which someone is out, which costs something different in each round.
_PUTTING_OUT = {
    "kuku.penalty",
    "kuku.drop_out",
    "kuku.showdown",
    "kuku.tie",
    "kuku.mid_round_out",
    "kuku.jester.received",
    "kuku.jester.both",
    "kuku.cat.asked",
    "kuku.cat.origin",
    "kuku.cat.deck",
    "kuku.human.asked",
    "kuku.human.deck",
}


class Kuku21Answers(TableAnswers):
    play: Kuku21Screen

    @property
    def moment(self) -> str:
        now = self.play.position
        if now.phase in ("turn", "results"):
            return "paying_round" if now.penalty else "dropping_round"
        return now.phase

    def instead(self) -> dict[str, str]:
        now = self.play.position
        if not now.round:
            return {}
        return {"kuku.drop_out": "kuku.penalty"} if now.penalty else {"kuku.penalty": "kuku.drop_out"}

    def applied(self, ruling: str) -> str | None:
        now = self.play.position
        if now.phase == "over":
            return None
        if ruling in _PUTTING_OUT and now.round:
            return self._say("out_costs" if now.penalty else "out_drops", round=now.round, n=now.penalty)
        if ruling in ("kuku.game_end", "kuku.cannot_pay", "kuku.length"):
            limit = self.play.set_limit()
            return self._say("last_set") if now.last_set or (limit and limit.reached) else None
        if ruling == "kuku.come_and_go":
            return self._say("join_later" if now.round else "join_now")
        if ruling == "kuku.dealer":
            return self._say("deals" if now.round else "deals_next", who=now.dealer)
        return self._say("pot", n=now.pot) if ruling == "kuku.pot" else None

    def turn(self, who: Sequence[Player]) -> list[str]:
        now = self.play.position
        if not now.round or now.phase == "over":
            return self._outside_a_set()
        dealer = self._say("round", set=now.set, round=now.round, who=now.dealer)
        if now.phase == "showdown":
            return [self._say("showing"), dealer]
        if not self.play.by_turns:
            seat = now.seats.index(now.dealer) + 1 if now.dealer else 0
            order = [p for p in (*now.seats[seat:], *now.seats[:seat]) if p in now.in_round]
            return [dealer, self._say("turn_order", order=self.say.join(order, " → ")), self._say("results_only")]
        if now.phase == "answer":
            return [self._say("asking", who=now.turn, asked=self.play.asked), dealer]
        return [self._say("turn", who=now.turn), dealer]

    def still_in(self, who: Sequence[Player]) -> list[str]:
        now = self.play.position
        if not now.round or now.phase == "over":
            return self._outside_a_set()
        lines = [self._say("alive", who=now.alive)]
        if resting := [p for p in now.alive if p not in now.in_round]:
            lines.append(self._say("out_this_round", who=resting))
        last_alive = {
            p: step.state.round.number for step in self.steps if step.state.set == now.set for p in step.state.alive
        }
        return lines + [
            self._say("dropped", who=p, round=last_alive.get(p, 1)) for p in now.seats if p not in now.alive
        ]

    def holding(self, who: Sequence[Player]) -> list[str]:
        now = self.play.position
        if named := [p for p in who if p in now.chips]:
            return [line for player in named for line in self._account(player)]
        ranked = sorted(now.seats, key=lambda player: -now.chips[player])
        most = now.chips[ranked[0]]
        return [
            self._say("leading", who=[p for p in ranked if now.chips[p] == most], n=most),
            *(self._say("has", who=p, n=now.chips[p]) for p in ranked if now.chips[p] < most),
            self._say("pot", n=now.pot),
        ]

    def _account(self, player: Player) -> list[str]:
        """Their chips, and the latest ledger lines that led there, with those of one round and reason as one."""
        changes: Counter[tuple[int, int, str]] = Counter()
        for paid in (event for step in self.steps for event in step.events if isinstance(event, Paid)):
            if player in (paid.payer, paid.payee):
                changes[paid.set, paid.round, paid.reason] += paid.chips if player == paid.payee else -paid.chips
        shown, chips = list(changes.items())[-MOST_LEDGER_LINES:], self.play.position.chips[player]
        opening = chips - sum(change for _, change in shown)
        lines = [self._say("has", who=player, n=chips)]
        lines.append(self._say("started_with" if len(shown) == len(changes) else "before_these", n=opening))
        for (set_, round_, reason), change in shown:
            why, signed = Term(f"kuku21.reason.{reason}"), f"{change:+}".replace("-", "−")
            key = "paid" if round_ else "paid_between"
            lines.append(self._say(key, set=set_, round=round_, why=why, change=signed))
        return lines

    def _outside_a_set(self) -> list[str]:
        now = self.play.position
        if now.phase == "over":
            return [self._say("over")]
        return [self._say("between_sets"), self._say("deals_next", who=now.dealer)]

    def _say(self, key: str, **facts: object) -> str:
        return self.say(f"kuku21.answer.{key}", **facts)


ANSWERS = Kuku21Answers
