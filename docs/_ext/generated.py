"""The directive ``{generated} module.function``: Markdown that the library makes at each build.

The directive's lines, if it has any, are the function's arguments.
"""

import base64
import io
import pkgutil
from html import escape

from sphinx.util.docutils import SphinxDirective


class Generated(SphinxDirective):
    required_arguments = 1
    has_content = True

    def run(self):
        self.env.note_reread()
        return self.parse_text_to_nodes(pkgutil.resolve_name(self.arguments[0])(*self.content))


def table(heading, rows):
    lines = [heading, ["---"] * len(heading), *rows]
    return "".join(f"| {' | '.join(map(str, line))} |\n" for line in lines) + "\n"


def picture(markup):
    return f'<div class="picture">{markup}</div>\n\n'


def plot(figure, description):
    image = io.BytesIO()
    figure.savefig(image, format="svg", bbox_inches="tight", metadata={"Date": None})
    source = "data:image/svg+xml;base64," + base64.b64encode(image.getvalue()).decode()
    return picture(f'<img src="{source}" alt="{escape(description)}">')


def setup(app):
    app.add_directive("generated", Generated)
    return {"parallel_read_safe": True}
