"""The rules as players look them up, and the worked cases."""
