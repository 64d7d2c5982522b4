"""Practice questions and quizzes."""
