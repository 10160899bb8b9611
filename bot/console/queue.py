"""The cards that wait for an agent, and the replies that have left."""

from typing import Annotated

from fastapi import APIRouter, Form, Path, Request, Response

from bot.console.guard import Field
from bot.console.responses import Section, Start, go_to, paged, show, visit_of
from bot.console.visits import Notice
from bot.curation.pressing import Press, act
from bot.desk.cards import wording as card_wording
from bot.desk.cards.drafts import version_of
from bot.desk.cards.life import Action, Refused
from bot.desk.cards.views import queued_cards
from bot.desk.delivery.replies import find_replies

PAGE_SIZE = 30
DONE = {
    Action.SEND: "The draft is on its way.",
    Action.EDIT: "Your reply is on its way.",
    Action.DISMISS: "Dismissed.",
    Action.CLAIM: "The conversation is yours.",
    Action.NAME_POST: "Saved. Drafts about this post follow in a moment.",
    Action.FOR_EVERYONE: "That now holds for everyone.",
    Action.FOR_CUSTOMER: "That was for this customer only.",
    Action.HAND_BACK: "Handed back to the bot.",
}


class Queue(Section):
    def add_to(self, router: APIRouter) -> None:
        router.get("/queue")(self.queue)
        router.post("/queue/{draft_id}")(self.press)

    def queue(self, request: Request, start: Start = 0) -> Response:
        cards = queued_cards(self.store, self.settings, start, PAGE_SIZE + 1)
        page = paged(request, cards, start, PAGE_SIZE)
        return show(request, "queue", page=page, wording=card_wording, version_of=version_of)

    def press(
        self,
        request: Request,
        draft_id: Annotated[int, Path(ge=0, lt=2**31)],
        action: Annotated[Action, Form()],
        seen: Field = "",
        text: Field = "",
        question: Field = "",
    ) -> Response:
        agent, text = visit_of(request).name, text.replace("\r\n", "\n")
        try:
            press = Press(action, draft_id, agent, seen, text, question)
            act(self.store, self.settings, self.assistant, press)
        except Refused as refusal:
            return go_to(request, "/queue", Notice(str(refusal), is_problem=True, typed=text))
        return go_to(request, "/queue", Notice(DONE[action]))


class Replies(Section):
    def add_to(self, router: APIRouter) -> None:
        router.get("/replies")(self.replies)

    def replies(
        self, request: Request, customer: str = "", corrected: bool = False, start: Start = 0
    ) -> Response:
        customer = customer.replace("\0", "").strip()
        found = find_replies(
            self.store,
            self.settings,
            customer,
            corrected=corrected,
            start=start,
            limit=PAGE_SIZE + 1,
        )
        page = paged(request, found, start, PAGE_SIZE)
        return show(request, "replies", page=page, customer=customer, corrected=corrected)
