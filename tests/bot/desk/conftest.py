from tests.fakes.fixtures import desk

__all__ = ["desk"]
