from viewing import svg_of

import tiles_widget as tw


def test_names_stay_text_in_pictures():
    name = '<script>"é🎲&{x}</script>'
    game = tw.Game([name])
    assert "<script" not in game._repr_html_()
    assert name in list(svg_of(game).itertext())
