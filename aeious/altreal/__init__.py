"""The rules of AltReal. The names in `__all__` are public."""

from aeious.altreal.chart import ChartRow, Grade, success_chart

__all__ = ["ChartRow", "Grade", "success_chart"]
