"""A guided first character, which is a House rule: our archetypes, and the choices that follow."""
