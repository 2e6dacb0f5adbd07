"""Sets aside the worry in a question, so that what was done can be matched with its rule.

Whoever asks "was that wrong?" wants the rule. Only someone who knows that it was wrong wants the ruling on mistakes.
"""

import re

_IT = "(?:that|this|it)"
_WRONG = "(?:wrong|a mistake|cheating|illegal|a foul|against the rules|backwards|bad|a problem)"
_RIGHT = "(?:right|ok|okay|correct|allowed|legal|fine|fair|normal|how it (?:goes|works))"
_BLUNDER = "(?:mess|screw|muck|stuff)(?:ed)?(?: it| that| this)? up"
_DOUBT_IN_ENGLISH = (
    rf"(?:or )?(?:is|was|isnt|wasnt) {_IT} (?:not |even |really )?(?:{_WRONG}|{_RIGHT})(?= ?(?:[,.?!]|or\b|$))",
    r"(?:did|have|are|were|am) (?:we|i) (?:been )?(?:do|done|doing|get|got|play|played|playing) "
    rf"(?:{_IT} |something )?(?:all )?(?:wrong|right)",
    rf"(?:did|have) (?:we|i) (?:{_BLUNDER}|miss something|break (?:it|the game|a rule|the rules)|cheat)",
    rf"(?:i )?think (?:we|i)(?:ve| have)? (?:{_BLUNDER}|(?:did|got|played) {_IT} wrong)",
    r"(?:should|shouldnt) (?:we|i|he|she|they)(?: not)?(?: have)?(?= ?(?:[,.?!]|$))",
    rf"(?:thats|that is) not {_RIGHT},? is it|that cant be right(?: can it)?|does {_IT} matter",
)
_VERDICT = (
    "違|ちが|間違|まちが|あかん|だめ|まず|おかし|変|反則|るうる違反|逆|"
    "よ[かく]|良[かく]|いい|ええ|[合あ]って|大丈夫|せえふ|問題"
)
_DOUBT_IN_JAPANESE = (
    rf"(?:けど|のは|のって|[ 、。])[ 、]*(?:これ[でっはも]?て?|それ[でっ]て?|もしかして|なん?か|何か|やっぱり?)*"
    rf"(?:{_VERDICT})[ぁ-ゖ]{{0,8}}(?:[?]|(?<=かな)|(?<=かも)|(?<=っけ))[?…. ]*$",
)
_DOUBT = re.compile("|".join([*(rf"\b(?:{each})" for each in _DOUBT_IN_ENGLISH), *_DOUBT_IN_JAPANESE]))
_ALARM = re.compile(
    r"^(?:(?:oh no+|uh oh|w?h?oops|wait|help|um+|argh|crap|sorry)\b|"
    r"(?:やばい?|しまった|あちゃあ|どうしよう?|うわあ?|ごめん)(?![ぁ-ゖ])|[ ,.!?、。])+"
)


def without_worry(folded: str) -> tuple[str, bool]:
    """What is left of the question, and whether it asks if something was done right."""
    calm, doubts = _DOUBT.subn(" ", folded)
    calm = _ALARM.sub("", calm).strip(" ,.?、。")
    return (calm, bool(doubts)) if calm else (folded, False)
