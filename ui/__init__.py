"""Everything between the mathematics and the pixels: the stage, its player, words and links."""
