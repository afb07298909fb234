"""The wheel against a bot in a static page, through Pyodide: ``python -m examples.browser``."""
