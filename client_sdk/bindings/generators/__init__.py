"""Each module has `files`, which gives the text of some files by their paths."""
