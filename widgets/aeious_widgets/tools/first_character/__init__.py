"""The guided start, from an archetype to a hero on a sheet."""
