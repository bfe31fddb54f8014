"""How each model is written down in a file. Once released, a field keeps its name and its meaning."""
