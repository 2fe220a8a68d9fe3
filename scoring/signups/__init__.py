"""Entering from home: a notice and its form, waiting lists, entry sheets and fees.

`offers` says what is on offer, `submissions` takes what people ask for, `places` puts that in
order, and `acceptance` makes entries of it.
"""
