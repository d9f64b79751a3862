"""The window. It reaches the simulation only through the Session, and so only through the player."""
