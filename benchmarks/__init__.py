"""exactperc beside its peers, on one thread: `python -m benchmarks --help`."""
import os

# Before NumPy loads.
os.environ.update(OPENBLAS_NUM_THREADS="1", OMP_NUM_THREADS="1", MKL_NUM_THREADS="1")
