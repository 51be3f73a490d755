"""The arena's cutscenes, as animators would deliver them."""
