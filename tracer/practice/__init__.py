"""Practice: one model of a question, shared by check, quiz and worksheet."""
