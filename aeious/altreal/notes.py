"""The errata, rulings, starter tables and gaps of AltReal, under their public name."""

from aeious.settings.altreal_notes import *  # noqa: F403  # every note is public
