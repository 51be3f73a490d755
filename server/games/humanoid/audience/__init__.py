"""The models that are drawn by the thousand: a spectator and a dove."""
