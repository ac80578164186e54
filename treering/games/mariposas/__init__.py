"""Mariposas: monarchs leave Michoacán in spring, breed their way north, and race home in autumn."""
