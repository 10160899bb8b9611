"""The importer, named in config.yml, through which Rasa's classifier learns from the corpus.

It runs in Rasa's environment.
"""

from collections.abc import Iterator

from rasa.shared.core.domain import Domain
from rasa.shared.importers.rasa import RasaFileImporter
from rasa.shared.nlu.training_data.message import Message
from rasa.shared.nlu.training_data.training_data import TrainingData

from corpus.library import conversations, remarks, training_inboxes
from corpus.markup import CONTINUED, EVERYDAY
from corpus.neutral import neutral

INTENTS = {
    **{label: f"ask_{label}" for label in (*CONTINUED, "human")},
    **dict.fromkeys(EVERYDAY, "ask_saved"),
    **dict.fromkeys(("recommend", "off_topic"), "ask_other"),
    "chat": "background",
}


class CorpusImporter(RasaFileImporter):
    """The project's own files and the corpus. Any intent with examples is in the domain."""

    def get_nlu_data(self, language: str | None = "en") -> TrainingData:
        examples = [Message.build(text, intent) for text, intent in dict.fromkeys(_examples())]
        return super().get_nlu_data(language).merge(TrainingData(examples))

    def get_domain(self) -> Domain:
        intents = {*super().get_nlu_data().intents, *(intent for _, intent in _examples())}
        return super().get_domain().merge(Domain.from_dict({"intents": sorted(intents)}))


def _examples() -> Iterator[tuple[str, str]]:
    """A message with two questions is an example of each, so that both rank high for its like."""
    threads = [thread for inbox in training_inboxes() for thread in inbox.threads]
    for thread in (*threads, *conversations(), *((remark,) for remark in remarks())):
        after = None
        for message in (each for each in thread if each.labels):
            text = neutral(
                message.text, [(m.start, m.end, m.kind) for m in message.mentions], after
            )
            asked = [label for label in message.labels if label in CONTINUED]
            if any(map(str.isalnum, message.text)):
                yield from ((text, INTENTS.get(each, each)) for each in asked or message.labels[:1])
            after = asked[0] if asked else after
