"""`companion ask`: from a question to its rulings."""

import re
import unicodedata

import click

from ..rulebook import Ruling, Topic, books, cards, rulings, topics
from ..rulebook.rulings import game_ids
from ..words.voice import LANGUAGES, Voice
from .terminal import echo, echo_json, terminal_language


@click.command()
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON for each question.")
@click.option("--game", type=click.Choice(game_ids()), help="The game to ask about. Default: any.")
@click.option(
    "--lang",
    type=click.Choice(LANGUAGES),
    help="The language of the answers. Default: the question's, or else the terminal's.",
)
@click.argument("questions", nargs=-1, required=True, metavar="QUESTION...")
def ask(as_json: bool, game: str | None, lang: str | None, questions: tuple[str, ...]) -> None:
    """Look up the rulings, or the help with the app, that answer a question. Put each question in quotes."""
    from ..rulebook.search import look_up

    for number, question in enumerate(questions):
        say = Voice(lang or _language_of(question))
        ids, is_close, _ = look_up(question, game)
        found = [topics().get(id) or rulings()[id] for id in ids]
        if as_json:
            echo_json({"answers": [{"id": a.id, "basis": a.basis, "text": _text(a, game, say)} for a in found]})
            continue
        if len(questions) > 1:
            echo(("\n" if number else "") + f"== {question}")
        echo("\n".join(_answers(found, is_close, game, say) if found else _not_covered(game, say)))


def _language_of(question: str) -> str:
    text = unicodedata.normalize("NFKC", question)
    if re.search("[ぁ-ヶ一-鿿]", text):
        return "ja"
    # A lone "neko" or "19" is no evidence of English.
    return "en" if len(re.findall("[A-Za-z]+", text)) > 1 else terminal_language()


def _text(answer: Ruling | Topic, game: str | None, say: Voice) -> str:
    return answer.text(say.lang, game) if isinstance(answer, Topic) else answer.answer(say.lang)


def _answers(found: list[Ruling | Topic], is_close: bool, game: str | None, say: Voice) -> list[str]:
    if is_close:
        first, second = (_in_full(found[n], game, say, f"{n + 1}. ") for n in (0, 1))
        lines = [say("ask.terminal.close"), "", *first, "", *second]
    else:
        lines = _in_full(found[0], game, say)
    if others := found[2 if is_close else 1 :]:
        lines += ["", say("ask.terminal.others"), *(f"  {_heading(other, say)}" for other in others)]
    return lines


def _in_full(answer: Ruling | Topic, game: str | None, say: Voice, number: str = "") -> list[str]:
    lines = [number + _heading(answer, say), _text(answer, game, say)]
    if isinstance(answer, Topic):
        return lines
    if answer.exception_to:
        lines.append(say("ask.terminal.exception", rule=_heading(rulings()[answer.exception_to], say)))
    source = answer.source
    return [*lines, f"{say('ask.terminal.basis', source=source.name(say.lang))} {source.url or ''}".rstrip()]


def _heading(answer: Ruling | Topic, say: Voice) -> str:
    return f"{answer.title(say.lang)} [{answer.id}]"


def _not_covered(game: str | None, say: Voice) -> list[str]:
    lines = [say("ask.terminal.not_covered")]
    for book in [books()[game]] if game else books().values():
        names = [card.name(say.lang) for card in cards()[book.game].values()]
        lines.append("  " + say("ask.terminal.cards", game=book.name(say.lang), cards=names))
    return lines
