"""Toggles and dropdown admonitions as <details>, which keep a secret with no script."""

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.locale import admonitionlabels
from sphinx.writers.html5 import HTML5Translator
from sphinx_togglebutton import Toggle


class Fold(nodes.General, nodes.Element):
    pass


class Summary(nodes.General, nodes.TextElement):
    pass


def setup(app: Sphinx) -> None:
    app.add_directive("toggle", Toggle, override=True)
    app.add_config_value("togglebutton_hint", "Click to show", "html")
    app.add_node(Fold, html=(_open, _close))
    app.add_node(Summary, html=(_open, _close))
    app.connect("doctree-resolved", _fold, priority=600)  # once the glossary has passed over titles


def _fold(app: Sphinx, doctree: nodes.document, page: str) -> None:
    if app.builder.format != "html":
        return
    for node in list(doctree.findall(nodes.Element)):
        classes = node.get("classes", ())
        if isinstance(node, nodes.Admonition) and {"dropdown", "toggle"}.intersection(classes):
            if isinstance(node[0], nodes.title):
                summary = Summary("", "", *node.pop(0).children)
            else:
                summary = Summary("", str(admonitionlabels[node.tagname]))
            fold = Fold("", summary, *node.children, ids=node["ids"])
            fold["classes"] = ["admonition", node.tagname, *classes]
            node.parent.replace(node, fold)
        elif "toggle" in classes:
            summary = Summary("", app.config.togglebutton_hint)
            fold = Fold("", summary, classes=["admonition", *classes])
            node.parent.replace(node, fold)
            fold += node


def _tag(node: nodes.Element) -> str:
    return "details" if isinstance(node, Fold) else "summary"


def _open(writer: HTML5Translator, node: nodes.Element) -> None:
    shown = {"open": "open"} if "toggle-shown" in node["classes"] else {}
    writer.body.append(writer.starttag(node, _tag(node), "", False, **shown))


def _close(writer: HTML5Translator, node: nodes.Element) -> None:
    writer.body.append(f"</{_tag(node)}>\n")
