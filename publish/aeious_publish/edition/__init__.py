"""An edition on disk: its folder, its contents, its pages and its published site."""
