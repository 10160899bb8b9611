from tests.fakes.fixtures import desk, publish, slack

__all__ = ["desk", "publish", "slack"]
