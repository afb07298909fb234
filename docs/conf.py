import os
import sys
from importlib.metadata import version as installed
from pathlib import Path
from tempfile import TemporaryDirectory

sys.path.insert(0, str(Path(__file__).parent / "_ext"))
# The build runs the library, which must never reach the games of whoever builds it.
_games = TemporaryDirectory()
os.environ["TRUC_HOME"] = _games.name

project = "truc-rules"
release = installed(project)
extensions = [
    "myst_parser",
    "sphinx.ext.autodoc",
    "sphinx.ext.napoleon",
    "docstrings",
    "generated",
    "rule_links",
    "wide_tables",
]
exclude_patterns = ["_build"]
myst_heading_anchors = 3

# A broken reference is a warning. The build needs no network, so other libraries are not linked.
nitpicky = True
foreign = sorted({*sys.stdlib_module_names, "gymnasium", "hypothesis", "numpy", "pyspiel"})
nitpick_ignore_regex = [
    ("py:.*", rf"({'|'.join(foreign)})\..*"),
    ("py:.*", r"open|Random|TypeForm|(.*\.)?_T"),
]

autodoc_member_order = "bysource"
autodoc_default_options = {"members": True, "undoc-members": True}
napoleon_numpy_docstring = False
napoleon_use_ivar = True
python_use_unqualified_type_names = True

html_theme = "furo"
html_title = f"{project} {release}"
html_show_copyright = False
html_static_path = ["_static"]
html_css_files = ["manual.css"]
