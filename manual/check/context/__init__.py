"""What is known at a place in a section."""
