"""Publishing: the `aeious` command, the Sphinx extension and the browser runtime."""
