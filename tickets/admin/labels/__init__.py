"""What staff had to put right, as labelled conversations for `groupdesk evaluate`."""
