"""The routes and the web page."""
