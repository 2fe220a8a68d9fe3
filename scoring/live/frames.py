"""What goes down the wire."""

import re
from dataclasses import dataclass
from functools import cached_property

# An event rather than a comment, which a page's script could not see.
HEARTBEAT = b"event: beat\ndata:\n\n"


@dataclass(frozen=True)
class Frame:
    """A channel's whole state as of sequence number `seq`."""

    seq: int
    data: str

    @cached_property
    def encoded(self) -> bytes:
        lines = "".join(f"data: {line}\n" for line in re.split(r"\r\n|\r|\n", self.data))
        return f"id: {self.seq}\n{lines}\n".encode()
