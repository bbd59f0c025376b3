"""The workbench, the forecast and the odds lab."""
