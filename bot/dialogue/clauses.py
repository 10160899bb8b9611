"""Splitting a message into clauses, since customers run several things together."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

NAME_MARK = re.compile(r"xXproduct(\d+)Xx")
BARE_SIGN = re.compile(r"(?<!\S)(?<!\d )(?<!in )[$£€]+(?![$£€\w]| \d)")
OPENER = (
    r"(?:how(?:'?s)?|hm|what(?:'?s)?|wats?|when(?:'?s)?|where(?:'?s)?|which|why|who|"
    r"(?:do|does|d|can|could|will|would|are|r|have) (?:you|u|ya|yall|y'all|i|we|they|it)|"
    r"(?:is|does|are) (?:it|there|that|this|the|your|ur|shipping|delivery|postage)|"
    r"any chance|price (?:of|for|on))\b"
)
# "... so I was wondering what it costs"
INDIRECT = (
    r"(?:(?:i|i'?d|i'?m|we|now|just|was|am|would|should|like|love|need|want|wanted|thought|to|"
    r"\w+ly) ){0,5}(?:wonder(?:ing|ed)?|curious|know|ask|find out) "
    r"(?:what|how much|how long|if you|whether you|the (?:price|cost))\b"
)
JOINER = r"(?:and|also|plus|[&+]|but|so|btw|anyway)"
SENTENCE_END = r"(?<=[?!…])(?![?!.…])\s*|(?<=\.)(?<!\b\w\.)(?<!\b[Ss]t\.)\s+|\s*[\n;]\s*"
BEFORE_A_QUESTION = (
    rf"(?:\s*[,:]\s*|\s+[-–—]\s+)(?=(?:{JOINER},? )*{OPENER})"
    rf"|,?\s+(?:and )?if (?:yes|so),? (?={OPENER})"
    rf"|\s+(?={JOINER}(?: also)?,? {OPENER})"
    rf"|,?\s+(?={JOINER} (?:the )?(?:shipping|delivery|postage)\b(?! (?:was|took|is|were)))"
    r"|(?<=\w{3})(?<!and)(?<!also)(?<!but)\s+(?=(?:do|can) (?:you|u) (?:ship|deliver|post)\b)"
    rf"|(?:,| and| so| but)\s+(?={INDIRECT})"
)
BEFORE_A_STORY = (
    r"(?<=\w\w),\s+(?=(?:s?he|i|we|my|mine|im|ive|gonna|might|hoping|don'?t)(?:'\w+)? \w+ \w)"
    r"|,?\s+(?=(?:because|cos|coz|since|as) (?:s?he|i|we|my|they|that|it)(?:'?\w{1,2})? \w+ \w)"
)
BOUNDARY = re.compile(f"{SENTENCE_END}|{BEFORE_A_QUESTION}|{BEFORE_A_STORY}", re.I)
ASKING = re.compile(
    rf"\?|^\W*(?:\w+,? )?{OPENER}|\b(?:how (?:much|long)|prices?|pricing|costs?|hm|pl[sz]|please|"
    r"wondering|tell me|let me know|lmk|to know)\b",
    re.I,
)


@dataclass(frozen=True)
class Clause:
    """`neutral` has "item" in place of the product's name.

    The classifiers read that, so that a candle called Slow Burn is not taken for an injury.
    """

    text: str
    neutral: str


def split_clauses(text: str, names: Sequence[str] = ()) -> list[Clause]:
    """The clauses that have a word in them, in order. A product's name is never split."""
    marked = NAME_MARK.sub(" ", text)
    for number, name in sorted(enumerate(names), key=lambda each: -len(each[1])):
        marked = re.sub(rf"\b{re.escape(name)}(?!\w)", f"xXproduct{number}Xx", marked)
    pieces = BOUNDARY.split(re.sub(r"[^\S\n]+", " ", marked.replace("’", "'")))
    return [
        Clause(NAME_MARK.sub(lambda mark: names[int(mark[1])], piece), _neutral(piece))
        for piece in map(str.strip, pieces)
        if re.search(r"[^\W_]|[$£€]", piece)
    ]


def _neutral(piece: str) -> str:
    """Rasa's tokenizer drops a currency sign that stands alone, so it becomes a word."""
    return BARE_SIGN.sub("price", NAME_MARK.sub("item", piece))


def join_clauses(clauses: Sequence[Clause]) -> Clause:
    return Clause(" ".join(c.text for c in clauses), " ".join(c.neutral for c in clauses))


def is_asking(clause: str) -> bool:
    """Whether a clause has the form of a question or a request, whatever it is about."""
    return bool(ASKING.search(clause))


def adds_a_subject(clause: str) -> bool:
    """ "And the rug" is a second question, where "the blue one" only completes the first."""
    return bool(re.match(r"(?:and|also|plus|[&+]) ", clause, re.I))
