"""Ways to make an ability check."""
