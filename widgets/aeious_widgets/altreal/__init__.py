"""Calculators for AltReal, one module each."""
