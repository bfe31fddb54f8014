"""What the GM prepares for play: missions and their scenes, foes, clues and handouts."""
