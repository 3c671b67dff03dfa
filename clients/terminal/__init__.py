"""The commands of `rollbook` that need no server of their own."""
