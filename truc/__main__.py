"""``python -m truc`` is the ``truc`` command."""

from truc._cli import main

if __name__ == "__main__":
    raise SystemExit(main())
