"""Numbers without needless digits, for the replies about duels and luck."""

from fractions import Fraction

from bot.answers.wording import Chance, percent


def stated(chance: Chance) -> str:
    """A chance that was given rather than worked out: `75.2%`, not `75.20%`."""
    digits = percent(chance).removesuffix("%")
    return f"{digits.rstrip('0').rstrip('.') if '.' in digits else digits}%"


def figure(value: Fraction | float, unit: str = "", signed: bool = False) -> str:
    """`1,250`, `−$12.50`, `54.57%`: two decimals at most, but three significant digits below 1."""
    size = abs(float(value))
    digits = f"{size:.3g}" if size < 1 else f"{size:,.2f}".rstrip("0").rstrip(".")
    sign = "−" if value < 0 else "+" if signed and value else ""
    if unit in ("", "%"):
        return f"{sign}{digits}{unit}"
    if unit.isalpha():
        return f"{sign}{digits} {unit}"
    return f"{sign}{unit}{digits}{'0' if digits[-2:-1] == '.' else ''}"
