"""Daybreak in English and French."""
