"""The combatants and moves of an AltReal fight."""
