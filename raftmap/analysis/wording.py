"""Figures as people read them, in the terminal and in the report. A figure that does not exist is a dash."""

from collections.abc import Sequence

MISSING = "-"


def hectares(value: float | None, sign: str = "") -> str:
    """Hectares; under one hectare, to the square metre."""
    if value is None:
        return MISSING
    decimals = 4 if 0 < abs(value) < 0.99995 else 2
    return f"{value:{sign if value else ''}z,.{decimals}f}"


def percent(fraction: float | None, sign: str = "") -> str:
    """A fraction as a percentage. One that is not quite 0 or 1 never looks as if it were."""
    if fraction is None:
        return MISSING
    if 0 < fraction < 0.00005 and not sign:
        return "<0.01%"
    if 0.99995 <= fraction < 1 and not sign:
        return ">99.99%"
    return f"{fraction:{sign if fraction else ''}.2%}"


def count(value: float | None) -> str:
    """A whole number."""
    return MISSING if value is None else f"{value:,.0f}"


def interval(value: float | None, half_width: float | None, sign: str = "", between: str = "±") -> str:
    """Hectares with the half-width of their interval."""
    return MISSING if value is None else f"{hectares(value, sign)} {between} {hectares(half_width)}"


def parts(values: Sequence[float]) -> list[str]:
    """Hectares and then their sum, with signs, rounded so that they add up as they are printed."""
    decimals = 4 if max(map(abs, values)) < 0.99995 else 2
    exact = [value * 10**decimals for value in values]
    units = [round(value) for value in exact]
    while short := round(sum(exact)) - sum(units):
        step = 1 if short > 0 else -1
        units[max(range(len(units)), key=lambda index: step * (exact[index] - units[index]))] += step
    return [f"{own / 10**decimals:{'+' if own else ''},.{decimals}f}" for own in (*units, sum(units))]
