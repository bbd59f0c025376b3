"""TeX as MathML, which browsers draw with no script."""

import re
from html import escape, unescape
from xml.etree.ElementTree import tostring

from docutils import nodes
from latex2mathml.converter import convert_to_element
from sphinx.application import Sphinx
from sphinx.util import logging
from sphinx.util.math import get_node_equation_number
from sphinx.writers.html5 import HTML5Translator

logger = logging.getLogger(__name__)

# latex2mathml lines up the rows of align* alone, and Sphinx does the numbering.
_ROWS = re.compile(
    r"\\(begin|end)\{(?:align|aligned|flalign|eqnarray|gather|gathered|multline)\*?\}"
)
_NUMBERING = re.compile(r"\\(?:begin|end)\{equation\*?\}|\\label\{[^}]*\}|\\nonumber|\\notag")
_ENVIRONMENT = re.compile(r"\\begin\{.*\\end\{", re.DOTALL)


def setup(app: Sphinx) -> None:
    app.add_html_math_renderer("mathml", (_write_inline, None), (_write_block, None))


def mathml(tex: str, display: str) -> str:
    """Raises ValueError for TeX that would be drawn wrongly."""
    tex = _ROWS.sub(r"\\\1{align*}", _NUMBERING.sub("", tex))
    if display == "block" and "\\\\" in _ENVIRONMENT.sub("", tex):
        tex = rf"\begin{{align*}}{tex}\end{{align*}}"
    try:
        formula = convert_to_element(tex, display=display)
    except Exception as error:  # its errors share no other base
        raise ValueError(f"it is not complete TeX ({type(error).__name__})") from error
    for element in formula.iter():
        if element.tag == "mi" and re.match(r"\\[A-Za-z]", element.text or ""):
            raise ValueError(f"{element.text} is not a known command")
        element.text = element.text and unescape(element.text)  # it writes signs as entities
    return tostring(formula, encoding="unicode")


def _drawn(tex: str, display: str, node: nodes.Element) -> str:
    try:
        return mathml(tex, display)
    except ValueError as error:
        logger.warning(f"The formula {tex.strip()} cannot be drawn: {error}.", location=node)
        return escape(tex)


def _write_inline(writer: HTML5Translator, node: nodes.math) -> None:
    opening = writer.starttag(node, "span", "", CLASS="math")
    writer.body.append(f"{opening}{_drawn(node.astext(), 'inline', node)}</span>")
    raise nodes.SkipNode


def _write_block(writer: HTML5Translator, node: nodes.math_block) -> None:
    tex = node.astext()
    parts = [tex] if _ENVIRONMENT.search(tex) else tex.split("\n\n")
    formulas = "".join(_drawn(part, "block", node) for part in parts if part.strip())
    writer.body.append(writer.starttag(node, "div", CLASS="math"))
    writer.body.append(f'<div class="wide" tabindex="0">{formulas}</div>')
    if node.get("number"):
        writer.body.append(f'<span class="eqno">({get_node_equation_number(writer, node)})</span>')
    writer.body.append("</div>\n")
    raise nodes.SkipNode
