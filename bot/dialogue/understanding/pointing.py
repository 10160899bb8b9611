"""What "this" means in a message that comes with a post or a link."""

from bot.dialogue.turn import DialogueState
from bot.dialogue.understanding.hearing import Heard
from bot.dialogue.wording.voice import without_subject
from ingest.cleaning.personal import LINK
from ingest.pointers import to_link
from knowledge.facts.posts import ALL_OF_IT, SINGLES_OUT
from knowledge.topics.topic import Topic

# The slot that holds the post, and the intent of a message that is nothing else.
POST, POINT = "post", "point"
# For links that are no one page, which makes them nobody's.
ELSEWHERE = "link:"


def pointed_at(state: DialogueState, post: str, *, goes_on: bool = True) -> DialogueState:
    """The post replaces the subject. If the talk `goes_on`, its topic stays."""
    topic = {"topic": state["topic"]} if goes_on and state.get("topic") else {}
    return without_subject(state) | topic | {POST: post}


def link_in(text: str) -> str | None:
    pointers = {to_link(each) or ELSEWHERE for each in LINK.findall(text)}
    return ELSEWHERE if len(pointers) > 1 else next(iter(pointers), None)


def without_its_link(text: str, state: DialogueState) -> tuple[str, DialogueState]:
    if not (link := link_in(text)):
        return text, state
    return " ".join(LINK.sub(" ", text).split()), pointed_at(state, link)


def singled_out(heard: Heard, topic: Topic, priced: int) -> list[str]:
    """Words that no mention has, and that may mean something else in the picture."""
    found = SINGLES_OUT.findall(heard.unmarked) if "product" in topic.mentions else []
    return [words for words in found if priced < 2 or words.lower() not in ALL_OF_IT]
