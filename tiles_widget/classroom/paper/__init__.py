"""Things to print: worksheets, quizzes and the game itself."""
