"""`aeious upgrade`: what an earlier edition needs, and how that is done and taken back."""
