"""Calculators for AEIOUS, one module each."""
