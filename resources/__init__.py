"""Experiments, lessons, the manual and fonts. Installed as ``asnviz_resources``."""
