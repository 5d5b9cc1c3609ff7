"""Final answers against their questions: read the goal, and test the answer by it, which is easier than solving."""
