"""Entering from home: a notice and its form, waiting lists, entry sheets and fees.

`offering` says what is on offer, `sending` takes what people ask for, `places` puts that in order,
and `accepting` makes entries of it.
"""
