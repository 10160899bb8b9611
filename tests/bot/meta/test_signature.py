import pytest

from bot.meta.signature import is_signed

BODY = rb'{"text":"caf\u00e9"}'
DIGEST = "995734ce97c011ac39593bc0793d8d93b6a255b11265139f3530a2f236fcac34"


def test_the_signature_covers_the_raw_bytes():
    assert is_signed(BODY, f"sha256={DIGEST}", ["another", "test-secret"])
    assert not is_signed('{"text":"café"}'.encode(), f"sha256={DIGEST}", ["another", "test-secret"])


@pytest.mark.parametrize("header", [None, "", DIGEST, f"sha1={DIGEST}", "sha256=", "sha256=é"])
def test_a_missing_or_malformed_header_is_refused(header):
    assert not is_signed(BODY, header, ["another", "test-secret"])
