"""What the desk would have made of an exported chat. Nothing here writes a row."""
