"""What is drawn. A panel paints a Scene on a Canvas, for the screen and for every export alike."""
