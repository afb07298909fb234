"""How the reference reads the library's docstrings."""

from numpy.typing import ArrayLike
from sphinx.util.typing import stringify_annotation

import truc

#: Unions that keep their names in a signature, by how Sphinx would spell them out.
ALIASES = {
    stringify_annotation(ArrayLike, "smart"): "~numpy.typing.ArrayLike",
    stringify_annotation(truc.Action, "smart"): "~truc.Action",
    stringify_annotation(truc.Event, "smart"): "~truc.Event",
}


def keep_colons(app, what, name, value, options, lines):
    """Napoleon takes all before a colon for a type. Ours are in the signatures: give it none."""
    firsts = [n + 1 for n, line in enumerate(lines) if line in ("Returns:", "Yields:")]
    if lines and what in ("attribute", "data", "property"):
        firsts.append(0)
    for n in firsts:
        text = lines[n].lstrip()
        lines[n] = f"{lines[n].removesuffix(text)}: {text}"


def link_to_example(app, what, name, value, options, lines):
    """A state and a view each have one example, which shows every attribute."""
    owner = name if what == "class" else name.rpartition(".")[0]
    if owner not in ("truc.State", "truc.View"):
        return
    label = f"example-of-{owner.removeprefix('truc.').lower()}"
    if what == "class":
        first = next(n for n, line in enumerate(lines) if line.startswith("Here seat 0"))
        lines[first:first] = [f".. _{label}:", ""]
    else:
        # A plain link, since MyST does not tell Sphinx of a label inside a docstring.
        lines += ["", f"`See it in the example <#{label}>`__."]


def shorten_signature(app, what, name, value, options, signature, returned):
    """A class that says where to get one is not for calling, and a union keeps its name."""
    if what == "class" and "Get one from" in " ".join((value.__doc__ or "").split()):
        return "", None
    if signature is None:
        return None
    for spelled_out, alias in ALIASES.items():
        signature = signature.replace(spelled_out, alias)
        returned = returned and returned.replace(spelled_out, alias)
    return signature, returned


def setup(app):
    app.connect("autodoc-process-docstring", keep_colons, priority=400)
    app.connect("autodoc-process-docstring", link_to_example, priority=600)
    app.connect("autodoc-process-signature", shorten_signature)
    return {"parallel_read_safe": True}
