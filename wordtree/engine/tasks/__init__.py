"""The tasks that `Engine` gives the kernels, many of which threads may share.

Every thread calls `perform` with the same task and its own copy of the position. They divide the
work by claiming bits, and the task is done when all have returned.
"""
