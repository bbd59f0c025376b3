"""The look of the site: its templates, styles, scripts and offline copy."""
