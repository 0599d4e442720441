"""The mathematics of Slopewalk: NumPy only, with no files and no global state."""
