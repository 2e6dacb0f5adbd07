"""Real chips and survival cards, moved only by reading the English news aloud. It never sees a balance."""

import re
from collections import Counter

WHO = r"(?P<who>[A-Z]\w+(?:(?:, | and )[A-Z]\w+)*)"
ONE, N = r"(?P<one>[A-Z]\w+|the pot)", r"(?P<n>\d+)"
POT = "the pot"


class ObedientTable:
    def __init__(self):
        self.chips = Counter()
        self.dead = set()  # Whose survival cards are turned.
        self.may_owe = False
        self.sentences_used = set()

    def follow(self, text, seated):
        """Any sentence with a figure in it must be understood, or be listed as needing nothing."""
        self.everyone = {*seated, *re.findall(r"(\w+) (?:puts \d+ back in|takes \d+ from) the box", text)}
        self.listed = set()
        for sentence in filter(None, re.split(r"(?<=[.!]) ", text)):
            self.turn_cards(sentence)
            if dealt := re.fullmatch(r"Deal out: (.*)\.", sentence):
                self.chips.clear()
                self.each_amount(self.from_box, dealt[1])
                continue
            if not re.search(r"\d", sentence) or re.search(NEEDS_NOTHING, sentence):
                continue
            matches = ((pattern, re.fullmatch(pattern + r"\.", sentence)) for pattern in INSTRUCTIONS)
            pattern, said = next((each for each in matches if each[1]), (None, None))
            assert said, sentence
            self.sentences_used.add(pattern)
            facts = said.groupdict()
            who = re.split(", | and ", facts["who"]) if "who" in facts else self.everyone - {facts.get("one")}
            INSTRUCTIONS[pattern](self, who, facts.get("one", POT), int(facts["n"]) if "n" in facts else facts["list"])

    def turn_cards(self, sentence):
        for pattern, dead_after in SURVIVAL_CARDS.items():
            if said := re.match(pattern, sentence):
                who = set(re.split(", | and ", said.groupdict().get("who", "")))
                self.dead = dead_after(self.dead, who, self.everyone)

    def give(self, who, one, n):
        for player in who:
            self.move(player, one, n)

    def give_if_able(self, who, one, n):
        self.give([player for player in who if self.chips[player]], one, n)

    def take(self, who, one, n):
        for player in who:
            self.move(one, player, n)

    def from_box(self, who, _, n):
        self.chips.update(dict.fromkeys(who, n))

    def to_box(self, who, _, n):
        self.give(who, "box", n)
        del self.chips["box"]

    def each_amount(self, how, amounts):
        for part in amounts.split("; "):
            said = re.fullmatch(f"(?:everyone(?: else)?|{WHO}|(?P<pot>{POT})) {N}( each)?", part)
            who = re.split(", | and ", said["who"]) if said["who"] else self.everyone - self.listed
            who = [POT] if said["pot"] else who
            self.listed.update(who)
            how(who, POT, int(said["n"]))

    def move(self, payer, payee, n):
        assert self.may_owe or self.chips[payer] >= n, f"{payer} was told to hand over chips that they do not have"
        self.chips[payer] -= n
        self.chips[payee] += n


T = ObedientTable
NEEDS_NOTHING = (
    r"^Set \d+( begins|, round \d+ was)|deals round|cannot pay|wins with|share the win|leaves with|their own"
    r"|^It is now set|set \d+ is next|^\d+ drop out|^Nobody survived, so"
)
SURVIVAL_CARDS = {
    rf"{WHO} (?:drops? out|cannot pay \d+ and drops? out|(?:is|are) out of the set)": lambda dead, who, _: dead | who,
    rf"(?:Back in the set, with survival cards turned back: )?{WHO}(?:\.$| (?:is|are) back in the set)": (
        lambda dead, who, _: dead - who
    ),
    rf"It is now set \d+, round \d+, with {WHO} alive": lambda _, who, everyone: everyone - who,
    rf"Survival cards: only {WHO} show": lambda _, who, __: who,
    rf"Survival cards: all but {WHO} show": lambda _, who, everyone: everyone - who,
    r"Turn all the survival cards back": lambda *_: set(),
    r"Survival cards: nobody shows 死 \(dead\)": lambda *_: set(),
}
INSTRUCTIONS = {
    rf"Give everyone {N} chips?": T.from_box,
    rf"{WHO} (?:sits after \w+|join): give them {N} chips?(?: each)?": T.from_box,
    rf"All \d+ pay {N} into the pot": T.give,
    rf"The \d+ who have chips pay {N} into the pot": T.give_if_able,
    rf"{WHO} (?:is out, and |are out, and )?(?:each pay|pays) (?:their last )?{N} into the pot": T.give,
    rf"{WHO} (?:each pay|pays) {ONE} {N}": T.give,
    rf"{ONE} takes {N} from each of the other \d+": T.give,
    rf"{ONE} takes {N} from each of the \d+ who have chips": T.give_if_able,
    rf"{WHO} survives, and takes the pot of {N}": T.take,
    rf"Correction: move {N} from {WHO} to {ONE}": T.give,
    rf"Everyone gives {N} to {ONE}": T.give,
    rf"Everyone takes {N} from {ONE}": T.take,
    rf"{WHO} (?:each give|gives) {N} to {ONE}": T.give,
    rf"{ONE} gives {N} each to {WHO}": T.take,
    rf"{ONE} gives {N} to each of the other \d+": T.take,
    rf"{WHO} (?:each take|takes) {N} from the pot": T.take,
    rf"{WHO} takes {N} from the box": T.from_box,
    rf"{WHO} puts {N} back in the box": T.to_box,
    r"Put into the pot: (?P<list>.*)": lambda table, _, __, amounts: table.each_amount(table.give, amounts),
    r"Take from the pot: (?P<list>.*)": lambda table, _, __, amounts: table.each_amount(table.take, amounts),
}
