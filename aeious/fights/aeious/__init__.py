"""The combatants and moves of an AEIOUS fight."""
