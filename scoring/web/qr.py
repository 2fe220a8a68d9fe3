import segno


def qr_code(url: str) -> str:
    """As SVG that fills its box. It has a white margin, so that it scans on a dark page too."""
    return segno.make_qr(url).svg_inline(omitsize=True, light="#fff", border=3)
