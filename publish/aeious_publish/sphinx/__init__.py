"""What the Sphinx extension does to the pages while they are read and written."""
