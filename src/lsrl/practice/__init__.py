"""Generated questions: a drill for students, and quizzes with keys for teachers."""
