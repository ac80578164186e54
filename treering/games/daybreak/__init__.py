"""Daybreak: world powers act at once, with open hands, to stop the planet warming within six rounds."""
