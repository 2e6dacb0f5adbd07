"""Finds the table's people in a question, so that a player called Owl is not taken for the card."""

import re
import unicodedata
from collections.abc import Mapping

from ...games.interface import Player
from .spelling import HIRAGANA

_POLITE = "(?:さん|ちゃん|くん|君|さま)"
# Japanese has no spaces, so a name is known by what follows it: あき is not in あきらめる.
_AFTER_JAPANESE = rf"{_POLITE}|(?=[がはのにをもとでへ]|って|から|だけ|[^ぁ-ゖー]|$)"
_AFTER_LATIN = rf"(?![a-z0-9])(?:(?P<owns>['’]s\b)|{_POLITE})?"
# Where only a card could stand: "the Owl", 「山からねこ」, 「ねこを引いた」.
_BEFORE_A_CARD = re.compile(r"(\b(the|an?|my|your|his|her|their|drew|draws?)|['’]s) $|から$", re.IGNORECASE)
_AFTER_A_CARD = re.compile("の(かーど|効果|こうか)|を?(引|ひい|持|もっ|当て|あて|使|つか)")
_ONESELF = re.compile(r"\b(i|my|im|ive)\b|私|僕|俺|自分|わたし|ぼく|おれ|じぶん", re.IGNORECASE)


def without_names(question: str, names: Mapping[Player, str], me: Player | None) -> tuple[str, list[Player]]:
    """The question with a pronoun for each name, and whom it is about: those named, or else perhaps the asker."""
    question = unicodedata.normalize("NFKC", question)
    spelt = question.translate(HIRAGANA)
    found: dict[int, tuple[Player, re.Match[str]]] = {}
    for player, name in sorted(names.items(), key=lambda each: -len(each[1])):
        for match in _mentions(unicodedata.normalize("NFKC", name).translate(HIRAGANA), spelt):
            if not any(match.start() < other.end() and other.start() < match.end() for _, other in found.values()):
                found[match.start()] = player, match
    if not found:
        return question, [me] if me and _ONESELF.search(question) else []

    mentions = [found[start] for start in sorted(found)]
    starts, ends = [match.start() for _, match in mentions], [match.end() for _, match in mentions]
    between = [question[end:start] for end, start in zip([0, *ends], [*starts, None], strict=True)]
    is_japanese = re.search("[ぁ-ヶ一-鿿]", "".join(between))
    pronouns = ["彼" if is_japanese else "his" if match.lastgroup else "he" for _, match in mentions]
    masked = "".join(text + pronoun for text, pronoun in zip(between, [*pronouns, ""], strict=True))
    return masked, list(dict.fromkeys(player for player, _ in mentions))


def _mentions(name: str, question: str) -> list[re.Match[str]]:
    """A number is never a name, and a word by itself is being looked up."""
    if name.isdigit() or name.casefold() == question.strip(" ?").casefold():
        return []
    after = _AFTER_LATIN if name[-1].isascii() else _AFTER_JAPANESE
    before = "(?<![a-z])" if name[0].isascii() else ""
    matches = re.finditer(f"{before}{re.escape(name)}(?:{after})", question, re.IGNORECASE if name[1:] else re.NOFLAG)
    return [
        match
        for match in matches
        if not (_BEFORE_A_CARD.search(question, 0, match.start()) or _AFTER_A_CARD.match(question, match.end()))
    ]
