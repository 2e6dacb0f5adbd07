"""`companion ask`: from a question to its rulings."""

import re
import unicodedata

import click

from ..rulebook import Ruling, books, cards, rulings
from ..words.voice import LANGUAGES, Voice
from .terminal import echo, echo_json, terminal_language


@click.command()
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON for each question.")
@click.option("--game", type=click.Choice(list(books())), help="The game to ask about. Default: any.")
@click.option(
    "--lang",
    type=click.Choice(LANGUAGES),
    help="The language of the answers. Default: the question's, or else the terminal's.",
)
@click.argument("questions", nargs=-1, required=True, metavar="QUESTION...")
def ask(as_json: bool, game: str | None, lang: str | None, questions: tuple[str, ...]) -> None:
    """Look up the rulings that answer a question. Put each question in quotes."""
    from ..rulebook.search import look_up

    for number, question in enumerate(questions):
        say = Voice(lang or _language_of(question))
        found = [rulings()[id] for id in look_up(question, game)]
        if as_json:
            echo_json({"answers": [{"id": r.id, "basis": r.basis, "text": r.answer(say.lang)} for r in found]})
            continue
        if len(questions) > 1:
            echo(("\n" if number else "") + f"== {question}")
        echo("\n".join(_answer(found, say) if found else _not_covered(game, say)))


def _language_of(question: str) -> str:
    text = unicodedata.normalize("NFKC", question)
    if re.search("[ぁ-ヶ一-鿿]", text):
        return "ja"
    # A lone "neko" or "19" is no evidence of English.
    return "en" if len(re.findall("[A-Za-z]+", text)) > 1 else terminal_language()


def _answer(found: list[Ruling], say: Voice) -> list[str]:
    best, *others = found
    lines = [
        f"{best.title(say.lang)} [{best.id}]",
        best.answer(say.lang),
        say("ask.terminal.basis", source=best.source.name(say.lang)),
    ]
    if others:
        lines += ["", say("ask.terminal.others")]
        lines += [f"  {other.title(say.lang)} [{other.id}]" for other in others]
    return lines


def _not_covered(game: str | None, say: Voice) -> list[str]:
    lines = [say("ask.terminal.not_covered")]
    for book in [books()[game]] if game else books().values():
        names = [card.name(say.lang) for card in cards()[book.game].values()]
        lines.append("  " + say("ask.terminal.cards", game=book.name(say.lang), cards=names))
    return lines
