# Only what differs from the stock book's settings: author, logo, language and so on.
# A title in house-rules.toml comes before this one.
title: The d100 Rulebook
