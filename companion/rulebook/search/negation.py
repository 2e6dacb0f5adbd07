"""Finds what a question names only to rule it out: "not the Cat", 「解放ルールじゃなくて」."""

from collections.abc import Sequence

from .lexicon import CARD, FILLER, Span

RULED_OUT = "ruled_out"
# The concepts of terms that rule out what follows them, and what comes before them.
_NOT_NEXT, _NOT_LAST = "not_next", "not_last"
# Inside a sentence, a bare "not" rules out only these.
_NAMES = {CARD, "edition"}
_REACH = 4  # How many units may lie between the two.


def with_negations(spans: Sequence[Span], text: Sequence[str]) -> list[Span]:
    """The spans, with each thing that is ruled out standing for its absence, and no longer for itself."""
    terms = [span for span in spans if FILLER not in span.concepts]
    ruled_out: list[Span] = []
    for at, term in enumerate(terms):
        if _NOT_LAST in term.concepts:
            ruled_out += _phrase(term, terms[:at][::-1])
        elif _NOT_NEXT in term.concepts and (term.start or not text[0].endswith("nt")):  # "Isn't the Owl…" asks.
            ruled_out += _phrase(term, terms[at + 1 :])
        elif (term.start, text[0]) == (0, "not"):
            ruled_out += _phrase(term, terms[1:])
        elif "not" in term.concepts and text[term.start] in ("not", "no"):
            ruled_out += [span for span in terms[at + 1 : at + 2] if span.start == term.end and _is_name(span)]
    return [_absent(span) if span in ruled_out else span for span in spans]


def _phrase(negation: Span, outwards: Sequence[Span]) -> list[Span]:
    """The nearest term, and those beyond it that say the same: 山から引いた, "revised edition"."""
    found: list[Span] = []
    for span in outwards:
        last = found[-1] if found else negation
        is_near = max(span.start - last.end, last.start - span.end) <= _REACH
        if not is_near or (found and not _go_together(last, span)):
            break
        found.append(span)
    return found


def _go_together(near: Span, far: Span) -> bool:
    return "rule" in near.concepts or bool(set(near.concepts) & set(far.concepts) and not _is_name(near))


def _is_name(span: Span) -> bool:
    return not _NAMES.isdisjoint(span.concepts)


def _absent(span: Span) -> Span:
    """Which card it is not says little, but which edition it is not says all."""
    return span._replace(concepts=[f"no_{CARD if CARD in span.concepts else span.concepts[0]}", RULED_OUT])
