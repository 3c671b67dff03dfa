"""Running a server: starting, stopping, backing up, and listing its tables."""
