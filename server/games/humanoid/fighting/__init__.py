"""The motions of fighting.glb. Keep the arena's clips/fighting/ in step with their times."""
