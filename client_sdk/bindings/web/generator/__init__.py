"""Writes the browser binding's api.js and its types from the public headers."""
