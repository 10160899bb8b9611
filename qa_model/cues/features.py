"""What each judge is shown of a word, a value, a link or a message."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from qa_model.cues.text import Span, Text

# Words further than this from a value are not shown with it.
REACH = 40
EDGE = ("^", "^")


def of_words(text: Text) -> Iterator[list[str]]:
    """For whether each is part of a mention."""
    known, shapes = [*EDGE, *text.known, *EDGE], [*EDGE, *text.shapes, *EDGE]
    turns, titled = defaultdict(set), set()
    for at, word in enumerate(text.words):
        turns[word].add(text.turn[at])
        if text.shapes[at] == "Xx" and at and text.shapes[at - 1] in ("x", "Xx"):
            titled.add(word)
    for at, word in enumerate(text.words):
        a, b, own, c, d = known[at : at + 5]
        shape, length = shapes[at + 2], len(text.words_of(text.turn, text.turn[at]))
        yield [
            *(f"0 {own}", f"-1 {b}", f"1 {c}", f"-2 {a}", f"2 {d}"),
            *(f"< {a} {b}", f"> {c} {d}", f"<> {b} {c}", f"<0 {b} {own}", f"0> {own} {c}"),
            f"shapes {' '.join(shapes[at + 1 : at + 4])}",
            f"end {text.plain[at][-3:]}",
            f"side {text.by_brand[at]} {shape} {own == '?'} {min(length // 3, 5)}",
            f"again {len(turns[word]) > 1} {word in titled} {own == '?'} {shape}",
        ]


def of_value(text: Text, value: Span) -> list[str]:
    """For whether it is one, its topic and its flags."""
    first, stop, _ = value
    plain = text.plain
    reply, sentence, clause = (
        _near(text.words_of(parts, parts[first]), value)
        for parts in (text.turn, text.sentence, text.clause)
    )
    numbers = [at for at in reply if text.is_number(at)]
    before, after = [at for at in numbers if at < first], [at for at in numbers if at >= stop]
    left = plain[max([sentence.start, first - 8, *(at + 1 for at in before)]) : first]
    right = plain[stop : min([sentence.stop, stop + 8, *after])]
    place = f"{min(len(before), 2)} {min(len(after), 2)} {_rank(text, value, numbers)}"
    asked, earlier = (text.words_of(text.turn, text.turn[first] - back) for back in (1, 3))
    is_echo = any(text.words[at] == text.words[stop - 1] for at in asked)
    return [
        f"is {' '.join(plain[first:stop])}",
        f"place {place}",
        f"size {min(len(reply) // 3, 8)} {is_echo} {text.shapes[stop - 1]}",
        f"shapes {' '.join(text.shapes[max(0, first - 1) : first + 1])} {text.shapes[stop:][:1]}",
        *(f"<{n} {' '.join(plain[max(0, first - n) : first])}" for n in (1, 2, 3)),
        *(f">{n} {' '.join(plain[stop : stop + n])}" for n in (1, 2, 3)),
        *_bag("own", plain[first:stop]),
        *_bag("left", left),
        *_bag("right", right),
        *(f"clause {plain[at]}" for at in clause),
        *_bag("alone" if not (before or after) else "reply", [plain[at] for at in reply]),
        *(f"any {plain[at]}" for at in reply),
        *_bag("asked", [plain[at] for at in asked[-REACH:]]),
        *(f"earlier {plain[at]}" for at in earlier[-REACH:] if len(asked) < 8),
    ]


def of_link(
    text: Text, mention: Span, value: Span, mentions: Sequence[Span], values: Sequence[Span]
) -> list[str]:
    """For whether the value is said of the mention."""
    alike = [each for each in mentions if each.kind == mention.kind]
    turn = text.turn[value.first]
    in_reply = [each for each in alike if text.turn[each.first] == turn]
    peers = [each for each in alike if text.turn[each.first] == text.turn[mention.first]]
    rivals = [each for each in values if each.kind == value.kind] or [value]
    before = [each for each in alike if each.first < value.first][-1:]
    after = [each for each in in_reply if each.first >= value.stop][:1]
    order = sum(m.first < mention.first for m in peers) - sum(v.first < value.first for v in rivals)
    lie = _lie(text, mention, value, alike, values)
    same = [each for each in alike if each != mention and _shared(text, each, mention) > 0]
    twins = [each for each in same if each in in_reply]
    twin = min(twins, key=lambda each: abs(each.first - value.first), default=None)
    gap = text.known[min(mention.stop, value.stop) : max(mention.first, value.first)]
    crowd = f"{min(len(in_reply), 2)} {min(len(peers), 3)} {min(len(rivals), 3)}"
    where = f"{turn - text.turn[mention.first]} {mention.first < value.first}"
    own = [
        f"lie {lie}",
        f"topic {value.kind} {where}",
        f"crowd {where} {crowd}",
        f"order {where} {len(peers) == len(rivals)} {order == 0} {len(peers) > 1} {bool(in_reply)}",
        f"before {where} {[_shared(text, each, mention) for each in before]} {bool(in_reply)}",
        f"after {where} {[_shared(text, each, mention) for each in after]}",
        f"twin {twin and _lie(text, twin, value, alike, values)}",
        f"distance {where} {len(gap).bit_length()}",
        f"gap {where} {' '.join(gap) if len(gap) < 4 else ''}",
        f"<m {where} {text.known[mention.first - 1]}",
        f"m> {where} {text.known[mention.stop :][:1]}",
        f"<v {where} {text.known[value.first - 1]}",
        f"v> {where} {text.known[value.stop :][:1]}",
        f"v {where} {text.known[value.stop - 1]}",
        f"m {text.known[mention.stop - 1]}",
        *(f"between {where} {word}" for word in gap if len(gap) < 10),
    ]
    return [*own[:8], *(f"{mention.kind} {each}" for each in own)]


def of_message(text: Text, question: str) -> list[str]:
    """For its labels. Parts of words carry over to a slip of the finger."""
    words = text.plain[2:]
    parts = (f" {word} "[at : at + 4] for word in words for at in range(len(word) - 1))
    known = ["^", *text.known[2:], "^"]
    size = min(len(words).bit_length(), 6)
    return [
        f"size {size}",
        f"{question} {size}",
        f"{question} {known[1]}",
        *(f"word {word}" for word in words),
        *(f"two {a} {b}" for a, b in pairwise(known)),
        *(f"three {' '.join(known[at : at + 3])}" for at in range(len(known) - 2)),
        *(f"part {part}" for part in parts),
    ]


def _bag(name: str, words: Sequence[str]) -> list[str]:
    return [*(f"{name} {w}" for w in words), *(f"{name} {a} {b}" for a, b in pairwise(words))]


def _near(words: range, value: Span) -> range:
    return range(max(words.start, value.first - REACH), min(words.stop, value.stop + REACH))


def _rank(text: Text, value: Span, numbers: Sequence[int]) -> str:
    """Whether the reply has a smaller figure of about its size, and a larger."""
    sizes = {at: int("0" + text.words[at].replace(",", "").split(".")[0][:9]) for at in numbers}
    own = next((size for at, size in sizes.items() if value.first <= at < value.stop), 0)
    near = [size for size in sizes.values() if own / 2 <= size <= own * 2]
    return f"{min(near, default=own) < own} {max(near, default=own) > own}"


def _lie(
    text: Text, mention: Span, value: Span, alike: Sequence[Span], values: Sequence[Span]
) -> str:
    """On which side of the value it lies, and what comes between them."""
    low, high = sorted((mention.first, value.first))
    parts = (min(each[high] - each[low], 2) for each in (text.turn, text.sentence, text.clause))
    others = (
        min(sum(low < each.first < high for each in spans), 2)
        for spans in (alike, [each for each in values if each.kind == value.kind])
    )
    return " ".join(map(str, (mention.first < value.first, *parts, *others)))


def _shared(text: Text, one: Span, other: Span) -> int:
    """2 if the one has all the other's words or the reverse, 1 if some, and else 0."""
    own, others = (set(text.words[each.first : each.stop]) for each in (one, other))
    return bool(own & others) + (own <= others or others <= own)
