"""Measurements of speed and memory. Each module runs by its own command; none is a test."""
