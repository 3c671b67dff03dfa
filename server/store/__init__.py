"""Where logs are kept: Redis or Valkey, embedded or your own."""
