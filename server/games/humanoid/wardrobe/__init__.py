"""What the characters look like: heads, hair, clothes and weapons on the one skeleton."""
