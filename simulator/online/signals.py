from django.dispatch import Signal

#: Sent with `match`, under its lock, in the transaction that ends it for whatever reason.
#: One that has no result has the status `aborted`.
ended = Signal()
