from tests.fakes.fixtures import desk, slack

__all__ = ["desk", "slack"]
