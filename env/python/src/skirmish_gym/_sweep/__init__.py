"""The skirmish-ray command."""
