"""What every preset shares: seats, talk, areas, fights, harm and rulings."""
