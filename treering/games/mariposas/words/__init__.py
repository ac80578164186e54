"""Mariposas in English and French."""
