"""What the bundled program ships, so that importing the package can register it without starting a server."""

IDS = {
    "assassin": "Skirmish/Assassin-v1",
    "assassination": "Skirmish/Assassination-v1",
    "ratrace": "Skirmish/RatRace-v1",
    "snatch": "Skirmish/Snatch-v1",
}
"""Gymnasium's ID for each scenario."""
