"""The errata, rulings and gaps of AEIOUS, under their public name."""

from aeious.settings.aeious_notes import *  # noqa: F403  # every note is public
