class PublishError(Exception):
    """Something that the publisher can mend. The command prints it without a traceback."""
