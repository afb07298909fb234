"""Measurements of speed and memory. Each module runs by its own command; none is a test."""

import argparse
import os

# Figures are for one core. Left alone, numpy's idle threads spin, and count as processor time.
os.environ["OPENBLAS_NUM_THREADS"] = "1"


def size(flag, default):
    """The one number that a benchmark takes from its command line."""
    parser = argparse.ArgumentParser()
    parser.add_argument(f"--{flag}", type=int, default=default, help=f"by default, {default}")
    return getattr(parser.parse_args(), flag)
