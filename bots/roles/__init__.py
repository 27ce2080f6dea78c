"""Who may see and do what. docs/roles.md has the table."""
