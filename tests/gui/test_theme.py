import pytest

from designer.gui.widgets.theme import DARK, LIGHT


def luminance(colour):
    red, green, blue = (
        part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in colour.getRgbF()[:3]
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(one, other):
    darker, lighter = sorted(map(luminance, (one, other)))
    return (lighter + 0.05) / (darker + 0.05)


@pytest.mark.parametrize("c", [LIGHT, DARK], ids=["light", "dark"])
def test_text_and_lines_meet_the_wcag_contrast_ratios(c):
    inks = c.text, c.muted, c.accent, c.good, c.bad, c.caution, c.house
    assert min(contrast(ink, paper) for ink in inks for paper in (c.window, c.panel, c.control, c.tint)) >= 4.5
    assert contrast(c.on_accent, c.accent) >= 4.5
    assert min(contrast(curve, c.panel) for curve in c.curves) >= 3


def test_the_table_s_headings_can_be_read_after_a_change_of_theme(app):
    app.act("table")
    header = app.window.armoury.table.horizontalHeader()
    for name, theme in (("light", LIGHT), ("dark", DARK), ("light", LIGHT)):
        app.window.preferences.set_theme(name)
        app.finish_jobs()
        image = header.grab().toImage()
        middle = [image.pixelColor(x, image.height() // 2) for x in range(image.width())]
        assert middle[1] == theme.panel
        assert max(contrast(pixel, theme.panel) for pixel in middle) > 3
