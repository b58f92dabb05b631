"""The command line: one module for each command."""

BAD_INPUT, INTERRUPTED = 2, 130  # Exit codes.
CLOSED_PIPE = 141  # What a shell reports for SIGPIPE.
