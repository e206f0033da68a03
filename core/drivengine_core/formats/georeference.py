"""PROJ strings for maps whose coordinates have been moved from those of their projection."""


def with_false_origin(projection: str, east: float, north: float) -> str:
    """For coordinates to which so many metres have been added. Raises ValueError."""
    terms = dict(term.partition("=")[::2] for term in projection.split())
    if terms.get("+proj") == "utm":  # which takes no false origin of ours
        meridian, is_south = 6 * int(terms.pop("+zone", "")) - 183, terms.pop("+south", None)
        terms |= {"+proj": "tmerc", "+lon_0": str(meridian), "+k": "0.9996", "+x_0": "500000"}
        terms["+y_0"] = "0" if is_south is None else "10000000"
    for name, offset in (("+x_0", east), ("+y_0", north)):
        terms[name] = f"{float(terms.get(name, 0)) + offset:.2f}"
    return " ".join(f"{name}={value}" if value else name for name, value in terms.items())
