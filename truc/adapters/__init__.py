"""Truc in the tools that people train agents with. Each adapter needs the extra of its name.

Import :mod:`truc.adapters.openspiel` or :mod:`truc.adapters.pettingzoo`.
"""

__all__: list[str] = []
