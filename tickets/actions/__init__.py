"""Each change of a ticket is one function here. The admin, the API, chat and tasks all call these."""
