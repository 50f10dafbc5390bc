"""Takes pairs of paths, a template and its edited form, and prints how many Jinja2 rendered.

It fails if Jinja2 renders a template, but not its edited form. Django's and Twig's own syntax
is not Jinja2's, and those templates are passed over.
"""

import sys
from pathlib import Path

import jinja2


class Anything(jinja2.ChainableUndefined):
    """Stands in for whatever the template's application would supply."""

    def __call__(self, *arguments, **keywords):
        return self


class EmptyLoader(jinja2.BaseLoader):
    def get_source(self, environment, template):
        return "", None, None


def render(path):
    environment = jinja2.Environment(
        loader=EmptyLoader(), undefined=Anything, extensions=["jinja2.ext.i18n", "jinja2.ext.do"]
    )
    environment.install_null_translations()
    template = environment.from_string(Path(path).read_text(encoding="utf-8"))
    # The parent is empty, and would call no block.
    blocks = ["".join(block(template.new_context())) for block in template.blocks.values()]
    return template.render() + "".join(blocks)


rendered = 0
for old, new in zip(sys.argv[1::2], sys.argv[2::2], strict=True):
    try:
        render(old)
    except (jinja2.TemplateError, TypeError):
        continue
    print(old, file=sys.stderr)
    render(new)
    rendered += 1
print(rendered)
