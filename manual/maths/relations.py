"""The signs of relations, as TeX spells them."""

ORDERS = frozenset({"<", ">", "\\le", "\\ge"})
APPROXIMATE = frozenset({"\\approx", "\\simeq"})
COMPARISONS = ORDERS | APPROXIMATE | {"=", "\\ne"}
FLIPPED = {"<": ">", ">": "<", "\\le": "\\ge", "\\ge": "\\le"}
# The signs that left minus right may have.
SIGNS = {"<": (-1,), ">": (1,), "\\le": (-1, 0), "\\ge": (1, 0), "=": (0,), "\\ne": (-1, 1)}
