"""A table for people and bots, on Starlette and WebSockets: ``python -m examples.table``."""
