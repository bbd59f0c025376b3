"""Each game's measures. Every setting moves at least one."""

from aeious.tuning import aeious_measures, altreal_measures

MEASURES = {"aeious": aeious_measures.ALL, "altreal": altreal_measures.ALL}
