"""The walkthrough of one class against the rest."""
