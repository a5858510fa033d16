from phones import HOST, until

import tiles_widget as tw


def test_a_game_with_jumps_comes_back_from_the_record_and_settles_its_forecasts(room, join):
    rules = tw.Rules(board=tw.Board(jumps={4: 12}))
    ana, bia = join("Ana", "Bia")
    room.play(tw.play(["Ana", "Bia"], rules, deals=[(1, 4, 6, 2, 3, 5)]), forecast="yellow")
    ana.respond("vote", action="B")
    ana.respond("forecast", percent=70)
    room.close()
    tw.room(host=HOST, name="9B")
    ana, bia = ana.again(), bia.again()
    assert "→12" in str(ana.scene["board"])
    bia.respond("forecast", percent=20)
    until(lambda: "91 points" in str(ana.sees()["seat"]["score"]))  # the jump ended on yellow
