"""Who may see and do what. docs/operators/roles.md has the table."""
