"""What search reads of a page."""

from aeious_publish.sphinx.sections import Section, sections_of

PAGE = """<nav>Menu</nav><main><section id="top"><h1>Caves<a class="headerlink">#</a></h1>
<p>A <strong>troll</strong> waits.</p><svg><text>01</text></svg>
<div class="callout"><p><strong>Bridges</strong></p><p>Pay.</p></div>
<div class="cell tag_print-only"><p>For paper.</p></div>
<details><summary>Secret</summary><p>It is kind.</p></details>
<section id="in"><h2>Going <a class="term">in</a></h2><table><tr><td>1</td><td>2</td></tr></table>
<form class="calculator"><label>Level</label><div class="worked"><div class="sentence">
<div>Roll </div><div><label class="unseen">First d10</label><input value="157"></div> to <div
><select><option>run</option><option selected>hide</option></select></div>.</div>
<div class="answer"><p class="headline">Key 97</p></div></div></form>
<details class="stated"><summary>Ties fail.</summary><p>Somebody must.</p></details>
</section></section></main>"""


def test_a_section_is_its_own_prose_without_controls_pictures_or_secrets():
    assert list(sections_of(PAGE)) == [
        Section("", "Caves", "A troll waits. Bridges. Pay. Secret", "troll | Bridges."),
        Section("in", "Going in", "1 2 Roll 157 to hide. Key 97. Ties fail. Somebody must.", ""),
    ]
