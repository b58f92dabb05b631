"""The kernels that Python calls. Each file has one family of tasks, and is compiled on first use.

Threads may share a task. Each thread then makes the same call with its own copy of the position.
They divide the work by claiming bits, and the task is done when all of them have returned.
"""
