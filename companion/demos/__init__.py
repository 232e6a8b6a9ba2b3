"""Positions to try the app with."""
