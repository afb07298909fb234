"""Front-ends built on the public API. From the top of a clone: ``python -m examples.NAME``."""
