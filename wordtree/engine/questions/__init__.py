"""The methods of `Engine`, by subject. They turn words into tasks, and results into words."""
