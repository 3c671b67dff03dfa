"""`rollbook play`. It holds no rules: it draws views, and offers what the `moves` query offers."""
