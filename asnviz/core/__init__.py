"""What both worlds share: parameters, scenarios, runs, files, the player and studies."""
