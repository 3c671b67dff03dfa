"""B/X: the 1981 Basic and Expert rules. It imports nothing of Rollbook but `rollbook.rules`."""
