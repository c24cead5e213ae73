"""Charts, as SVG."""

import math
from collections.abc import Mapping, Sequence
from html import escape

WIDTH, LEFT, TOP, STEP = 640, 130, 60, 28


def bar_chart(title: str, ratios: Mapping[str, float]) -> str:
    scale = (WIDTH - LEFT - 60) / max(1, *ratios.values())
    bottom = TOP + STEP * len(ratios)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{bottom + 30}" '
        'font-family="sans-serif" font-size="14" fill="#222">',
        '<rect width="100%" height="100%" fill="#fff"/>',
        f'<text x="16" y="24" font-weight="bold">{escape(title)}</text>',
        '<text x="16" y="44" fill="#555">one thread, proving uniqueness</text>']
    for i, (name, value) in enumerate(ratios.items()):
        y, length = TOP + STEP * i, value * scale
        parts += [
            f'<text x="{LEFT - 8}" y="{y + 15}" text-anchor="end">{escape(name)}</text>',
            f'<rect x="{LEFT}" y="{y}" width="{length:.1f}" height="20" fill="#2b6cb0"/>',
            f'<text x="{LEFT + length + 6:.1f}" y="{y + 15}">{value:.1f}×</text>']
    peer = f"{LEFT + scale:.1f}"
    parts += [
        f'<path d="M{peer} {TOP - 4}V{bottom}" stroke="#e8a317" stroke-width="2"/>',
        f'<text x="{peer}" y="{bottom + 16}" text-anchor="middle">fastest peer</text>', "</svg>\n"]
    return "\n".join(parts)


def time_chart(title: str, curves: Sequence[Sequence[tuple[float, float]]]) -> str:
    """Ratings from 9 to 12 against up to 1,000 seconds. The last curve stands out."""
    def x(seconds: float) -> str:
        return f"{50 + (WIDTH - 80) * math.log10(max(seconds, 1)) / 3:.1f}"

    def y(rating: float) -> str:
        return f"{300 - 84 * (max(rating, 9) - 9):.1f}"
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="340" '
        'font-family="sans-serif" font-size="14" fill="#222">',
        '<rect width="100%" height="100%" fill="#fff"/>',
        f'<text x="16" y="24" font-weight="bold">{escape(title)}</text>']
    for rating in 9, 9.5, 10, 10.5, 11, 11.5, 12:
        parts += [f'<path d="M{x(1)} {y(rating)}H{x(1000)}" stroke="#ddd"/>',
                  f'<text x="42" y="{y(rating)}" dy="5" text-anchor="end">{rating:.1f}</text>']
    parts += [f'<text x="{x(seconds)}" y="324" text-anchor="middle">{seconds} s</text>'
              for seconds in (1, 3, 10, 30, 60, 180, 600)]
    for curve in curves:
        points = " ".join(f"{x(seconds)},{y(rating)}" for seconds, rating in curve)
        colour, width = ("#2b6cb0", 3) if curve is curves[-1] else ("#9bb8d8", 1)
        parts.append(f'<polyline points="{points}" fill="none" stroke="{colour}" '
                     f'stroke-width="{width}"/>')
    return "\n".join([*parts, "</svg>\n"])
