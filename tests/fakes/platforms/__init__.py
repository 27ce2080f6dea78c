"""Stand-ins for the chat platforms. Each speaks its real protocol on loopback, and needs no Django."""
