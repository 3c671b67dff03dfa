"""Things: carrying, using, finding and trading them."""
