"""What only a notebook needs. The browser's Python does not get this package."""
