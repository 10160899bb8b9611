import pytest
import yaml

from bot.dialogue.wording.reports import report_on
from bot.home.errors import UserError
from bot.home.sentences import ASK_ORDER, HANDOFF, RESPONSES, all_sentences
from bot.home.settings import load_settings
from knowledge.topics.findings import Question
from knowledge.topics.phrasebook import Phrasebook
from tests.commands import ROOT, run
from tests.fakes.reader import History, quoted


@pytest.mark.parametrize(
    ("toml", "problem"),
    [
        (
            'sentences.price = "{product} is {prize}{details}"',
            r"no placeholder \{prize\}. It has .*\{price\}",
        ),
        ('sentences.price = "{product} is {price}"', r"needs \{details\}"),
        ('sentences.price = "{product.x} is {price}{details}"', "no placeholder"),
        ('voice.a.sentences.handoff = "One moment {"', "no partner"),
        ('sentences.hand_off = "One moment"', "Is it handoff"),
        ('sentences.disclosure = "."', "automated"),
        ('voice.a.greeting = "Hi {name}!"', "takes no placeholder"),
    ],
)
def test_a_bad_sentence_is_refused_at_the_start(tmp_path, toml, problem):
    (tmp_path / "dmdesk.toml").write_text(toml)
    with pytest.raises(UserError, match=problem):
        load_settings(home=tmp_path)


def test_what_voice_prints_can_be_pasted_into_the_settings(tmp_path):
    printed = run(home := tmp_path / "home", "voice").stdout
    home.mkdir()
    (home / "dmdesk.toml").write_text(printed)
    assert load_settings(home=home).brand.sentences.keys() == all_sentences().keys()


def test_every_response_of_rasas_can_be_set():
    responses = yaml.safe_load((ROOT / "domain.yml").read_text())["responses"]
    texts = {each["text"] for own in responses.values() for each in own} - {"{reply}"}
    assert texts == {each.usual for each in (*RESPONSES.values(), ASK_ORDER, HANDOFF)}


def test_a_fact_is_worded_as_the_brand_has_chosen():
    say = Phrasebook(
        {"price": "Our {product} costs {price}{details}!", "guess_wrong": "Nope, {answer}"}
    )
    finding = History(quoted(3, "Heron stool", "£52")).find(product="heron stool")
    drafts = [
        report_on([(Question("price", guess=each), finding)], say).draft for each in (None, "£5")
    ]
    assert drafts == ["Our Heron stool costs £52!", "Nope, our Heron stool costs £52!"]
