"""Rulings in sentences, for pages and the terminal."""
