"""One module for each subject, in which a new function or unit is one row."""
