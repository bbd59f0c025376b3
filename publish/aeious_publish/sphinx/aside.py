"""Work that a build does in another process, while it gets on with its own."""

from sphinx.util.parallel import ParallelTasks, SerialTasks, parallel_available

Tasks = ParallelTasks | SerialTasks
_MOST_AT_ONCE = 4


def aside() -> Tasks:
    """Where there is no fork, each task is done as it is added."""
    return ParallelTasks(_MOST_AT_ONCE) if parallel_available else SerialTasks()
