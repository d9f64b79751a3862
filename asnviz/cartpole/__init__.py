"""Marriott and Harrison 1995: an ASE/ACE cart-pole controller and its decoders."""
