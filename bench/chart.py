"""A bar chart of ratios, as SVG."""

from collections.abc import Mapping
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
