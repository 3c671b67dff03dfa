"""What every mechanic is built from. The kernel knows no particular game."""
