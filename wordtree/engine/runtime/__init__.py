"""What Numba lacks, and the threads that run its kernels."""
