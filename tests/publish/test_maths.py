"""TeX that the converter alone would draw wrongly."""

from xml.etree.ElementTree import fromstring

import pytest

from aeious_publish.sphinx.writing.maths import mathml


@pytest.mark.parametrize("name", ["aligned", "align", "eqnarray*", "gather", "split", None])
def test_rows_line_up_and_carry_no_number_of_their_own(name):
    rows = r"a &= b \\ c &= d"
    tex = rf"\begin{{{name}}}{rows}\end{{{name}}}" if name else rows
    formula = fromstring(mathml(tex, "block"))
    assert ["".join(row.itertext()) for row in formula.iterfind(".//{*}mtr")] == ["a=b", "c=d"]


def test_text_in_a_formula_stays_text():
    assert "".join(fromstring(mathml(r"\text{<b>&}<1", "inline")).itertext()) == "<b>&<1"


@pytest.mark.parametrize(("tex", "cause"), [(r"\frack{1}{2}", "frack"), ("x^", "not complete")])
def test_bad_tex_is_refused_with_its_cause(tex, cause):
    with pytest.raises(ValueError, match=cause):
        mathml(tex, "inline")
