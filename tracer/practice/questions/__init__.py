"""Questions, their worked answers, and the mistakes that each can be told from."""
