"""Anderson 1982: a two-layer Associative Search Network on a plane."""
