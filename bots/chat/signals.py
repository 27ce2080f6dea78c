from django.dispatch import Signal

# Sent with `batch`, `replies` and `run` (None if the model was not called), inside the transaction that
# finishes the chat's turn, whatever came of it.
chat_finished = Signal()
