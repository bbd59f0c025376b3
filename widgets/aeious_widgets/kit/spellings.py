"""British and American spellings, folded together so that a search finds either."""

SPELLINGS = {
    **{f"{stem}ou": f"{stem}o" for stem in ("arm", "behavi", "col", "fav", "hon", "hum", "lab")},
    **{f"{stem}ou": f"{stem}o" for stem in ("neighb", "rum", "val", "vig", "harb", "flav")},
    **{f"{stem}is": f"{stem}iz" for stem in ("al", "an", "il", "im", "gn", "om", "or", "mar")},
    **{f"{stem}ll": f"{stem}l" for stem in ("cance", "labe", "leve", "trave", "due", "fue")},
    "isation": "ization",
    "lyse": "lyze",
    "fenc": "fens",
    "licenc": "licens",
    "practis": "practic",
    "manoeuvre": "maneuver",
    "manoeuvr": "maneuver",
    "centre": "center",
    "metre": "meter",
    "sabre": "saber",
    "grey": "gray",
    "judgement": "judgment",
}
"""Parts of words, replaced in this order in both the text and the query."""


def respelled(text: str) -> str:
    """In lower case. It is for matching only, since it also makes words that nobody writes."""
    text = text.lower()
    for british, american in SPELLINGS.items():
        text = text.replace(british, american)
    return text
