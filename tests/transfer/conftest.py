from tests.daily.conftest import board, clock

__all__ = ["board", "clock"]
