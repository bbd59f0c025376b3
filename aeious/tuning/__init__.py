"""How a change of rules is measured, and which change reaches a goal."""
