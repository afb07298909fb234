"""Every public value as JSON-ready data, and back. ``truc/schema.json`` describes the format."""
