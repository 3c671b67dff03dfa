"""What characters and foes are, and what befalls them."""
