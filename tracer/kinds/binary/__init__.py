"""One class against the rest."""
