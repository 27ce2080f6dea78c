"""What staff have set up for a bot, as values that the code above can use."""
