"""Readings over card names and hard terms, since children play."""

import re

from markupsafe import Markup, escape

READINGS = {
    "道化師": "どうけし",
    "恋人達": "こいびとたち",
    "家": "いえ",
    "式典": "しきてん",
    "猫": "ねこ",
    "馬": "うま",
    "人間": "にんげん",
    "梟": "ふくろう",
    "親": "おや",
    "場": "ば",
    "山札": "やまふだ",
    "手札": "てふだ",
    "脱落": "だつらく",
    "参加費": "さんかひ",
    "広場": "ひろば",
    "回復行動": "かいふくこうどう",
    "回復": "かいふく",
    "解放": "かいほう",
    "権": "けん",
    "縦向": "たてむ",
    "横向": "よこむ",
    "伏": "ふ",
}

# Only a whole run of kanji is a term: 場 is ば alone, but not in 場合.
_KANJI_RUN = re.compile(r"[一-鿿々]+")


def with_furigana(text: str) -> Markup:
    """Escape `text`, and mark up the readings of the terms in it."""

    def ruby(run: re.Match[str]) -> str:
        reading = READINGS.get(run[0])
        return f"<ruby>{run[0]}<rt>{reading}</rt></ruby>" if reading else run[0]

    return Markup(_KANJI_RUN.sub(ruby, str(escape(text))))
