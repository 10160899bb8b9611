import pytest

from bot.slack.markup import plain_text


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        (
            "<https://a.example/x|a.example/x> or <tel:+4420|call>",
            "https://a.example/x or call (+4420)",
        ),
        ("ask <@U02|ben> <!here>:tada:", "ask ben 🎉"),
        ("&amp;lt;", "&lt;"),
    ],
)
def test_markup_becomes_plain_text(typed, read):
    assert plain_text(typed) == read


@pytest.mark.parametrize(
    "text", ["sizes <S> to <XL>", "mix 1:100:5", "size:m:blue", "https://a.example/:x:?a=1&copy=2"]
)
def test_what_only_looks_like_markup_is_left_alone(text):
    assert plain_text(text) == text
