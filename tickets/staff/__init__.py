"""Staff work on tickets without leaving the chat."""
