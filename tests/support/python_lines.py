"""Running the lines that "Show as Python" has on screen."""

import ast
import re
from html import unescape
from importlib import import_module

PUBLIC = {"aeious", "aeious.altreal", "aeious.odds", "aeious.fights", "fractions"}


def lines_of(driver):
    if "data-runnable" not in driver.html:
        driver.click("python")
    return unescape(re.search(r"data-runnable.*?<pre>(.*?)</pre>", driver.html, re.DOTALL)[1])


def run(driver, names=None):
    """The closing expression's value. The lines leave their own names in `names`."""
    names, script = {} if names is None else names, ast.parse(lines_of(driver))
    for node in ast.walk(script):
        assert not isinstance(node, ast.Import)
        if isinstance(node, ast.ImportFrom):
            assert node.module in PUBLIC
            assert {one.name for one in node.names} <= set(import_module(node.module).__all__)
        if isinstance(node, ast.Attribute):
            assert not node.attr.startswith("_")
    closing = ast.Expression(script.body.pop().value)
    exec(compile(script, "lines", "exec"), names)
    return eval(compile(closing, "lines", "eval"), names)
