"""Marks for the tests of what Windows does not have. Every other test runs there too."""

import sys

import pytest

WINDOWS = sys.platform == "win32"

needs_a_pty = pytest.mark.skipif(WINDOWS, reason="Windows has no pseudo-terminals")
needs_links = pytest.mark.skipif(WINDOWS, reason="on Windows, a symbolic link takes a privilege")
needs_modes = pytest.mark.skipif(WINDOWS, reason="Windows has no mode for a file's owner alone")
needs_sh = pytest.mark.skipif(WINDOWS, reason="Windows has no sh")
needs_signals = pytest.mark.skipif(WINDOWS, reason="Windows sends no signal to another process")
