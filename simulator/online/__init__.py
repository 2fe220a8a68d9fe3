"""People playing each other, with clocks."""
