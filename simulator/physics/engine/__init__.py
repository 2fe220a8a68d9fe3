"""The compiled engine. Start at `loop`; `discs`, `frame` and `pockets` are the kinds of contact.

Only + − × ÷ and √ ever round a number here, and IEEE 754 says how they do. So a strike gives
the same bits whether it is compiled or interpreted.
"""
