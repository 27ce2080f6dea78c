"""What staff work with in the admin: the queue, a ticket's page, search and export."""
