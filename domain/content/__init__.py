"""What a game is played with, as data: the shipped files, and a table's house rules over them."""
