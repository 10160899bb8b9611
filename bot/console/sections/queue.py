"""The cards that wait for an agent, and the replies that have left."""

from typing import Annotated

from fastapi import Form, Path, Request, Response

from bot.console.routing import (
    Access,
    Asked,
    Done,
    Field,
    Section,
    Start,
    paged,
    person_of,
    route,
)
from bot.curation.pressing import Press, act
from bot.desk.cards import views, wording
from bot.desk.cards.drafts import version_of
from bot.desk.cards.life import Action
from bot.desk.delivery.replies import REMEDIES, find_replies
from bot.desk.privacy.export import said_in
from bot.home.errors import UserError
from bot.proof.status import desk_status

PAGE_SIZE, SAID_SHOWN, BESIDE = 20, 12, 10
POLL_SECONDS = 1.5
DONE = {
    Action.SEND: "The reply is on its way.",
    Action.EDIT: "Your reply is on its way.",
    Action.DISMISS: "Dismissed.",
    Action.CLAIM: "The conversation is yours.",
    Action.NAME_POST: "Saved. Drafts about this post follow in a moment.",
    Action.FOR_EVERYONE: "That now holds for everyone.",
    Action.FOR_CUSTOMER: "That was for this customer only.",
    Action.HAND_BACK: "Handed back to the bot.",
}


class Queue(Section):
    @route("GET", "/queue", Access.AGENTS)
    def queue(self, request: Request, start: Start = 0) -> Response:
        on = self.store, self.settings
        stamp = f"{views.queue_stamp(self.store)} {self.settings.now():%H:%M}"
        if request.headers.get("X-Stamp") == stamp:
            return Response(status_code=204)
        page = paged(request, views.queued_cards(*on, start, PAGE_SIZE + 1), start, PAGE_SIZE)
        with self.store.read() as session:
            said = {
                c.draft_id: said_in(session, c.conversation_id, SAID_SHOWN + 1) for c in page.items
            }
        return self.show(
            request,
            "desk/queue",
            page=page,
            said=said,
            shown=SAID_SHOWN,
            waiting=desk_status(self.store).with_agents,
            questions=views.cards_in_question(*on, BESIDE),
            under_way=views.cards_under_way(*on, BESIDE),
            with_people=views.cards_to_hand_back(*on, BESIDE),
            wording=wording,
            version_of=version_of,
            poll=POLL_SECONDS,
            stamp=stamp,
        )

    @route("POST", "/queue/{draft_id}", Access.AGENTS)
    def press(
        self,
        request: Request,
        draft_id: Annotated[int, Path(ge=0, lt=2**31)],
        action: Annotated[Action, Form()],
        seen: Field = "",
        text: Field = "",
        question: Field = "",
    ) -> Response:
        """There is one Send, and it sends what stands in the box."""
        seen, _, begun_on = seen.partition(":")
        if begun_on not in ("", str(draft_id)) and action is Action.SEND:
            raise UserError("The customer has written again since you began. Read that, then send.")
        if action is Action.SEND and (question or version_of(text) != seen or not text):
            action = Action.EDIT
        press = Press(action, draft_id, person_of(request).name, seen, text, question)
        act(self.store, self.settings, self.assistant, press)
        return Done("/queue", DONE[action])


class Replies(Section):
    @route("GET", "/replies", Access.AGENTS)
    def replies(
        self, request: Request, customer: Asked = "", corrected: bool = False, start: Start = 0
    ) -> Response:
        chosen = {"start": start, "limit": PAGE_SIZE + 1}
        found = find_replies(self.store, self.settings, customer, corrected=corrected, **chosen)
        page = paged(request, found, start, PAGE_SIZE)
        return self.show(
            request,
            "desk/replies",
            page=page,
            customer=customer,
            corrected=corrected,
            remedies=REMEDIES,
        )
