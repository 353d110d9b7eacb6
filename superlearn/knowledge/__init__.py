"""Pages, their evidence, the gate that admits them and all that is derived from them."""
