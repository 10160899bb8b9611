"""Whether the brand is sold at a retailer or in a town. Nothing is inherited."""

from string import capwords

from knowledge.inquiry import Inquiry
from knowledge.readings import View, read_stance
from knowledge.records import Finding, NoFact, Reason
from knowledge.words import words
from qa_model import prompts

MAX_NAME_WORDS = 6
PREMISES = ("store", "shop", "branch")


def find_stockist(inquiry: Inquiry) -> Finding:
    name, shelf = inquiry.question.stockist or "", inquiry.shelf
    if not (named := [word for word in words(name) if word not in PREMISES][:MAX_NAME_WORDS]):
        return NoFact(Reason.NO_SUBJECT)
    views = [View(each) for each in shelf.newest(*(shelf.spellings(word) for word in named))]
    question = prompts.STOCKIST.format(stockist=name)
    readings = inquiry.reader.read([(question, view.context) for view in views])
    statements = [read_stance(*pair) for pair in zip(views, readings, strict=True)]
    return inquiry.conclude((each for each in statements if each), _as_written(name, views))


def _as_written(name: str, views: list[View]) -> str:
    """The name with the brand's own capitals, where it has written it."""
    for view in views:
        reply = view.passage.reply
        if (start := reply.lower().find(name.lower())) >= 0:
            return reply[start : start + len(name)]
    return name if name != name.lower() else capwords(name)
