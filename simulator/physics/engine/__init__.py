"""The compiled engine. `loop` finds the next event; `discs`, `frame` and `pockets` are its kinds.

Only + − × ÷ and √ are used, which IEEE 754 rounds one way on every machine. So a strike gives
the same bits anywhere, compiled or interpreted.
"""
