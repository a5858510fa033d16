"""Results as text, as HTML and as plots."""

import itertools
import sys

import pytest

import tiles_widget as tw
from tiles_widget.bots import Greedy, Random
from tiles_widget.support.progress import Progress

ODD_NAME = "<b>R$ 1 _^ $</b>"


@pytest.mark.slow
@pytest.mark.parametrize(
    "answer",
    [
        lambda: tw.simulate(2, 2000, lang="pt-BR"),
        lambda: tw.simulate(1, 1, max_moves=1, lang="pt-BR"),
        lambda: tw.simulate(4, 2000, rounds=2, max_moves=1, lang="pt-BR"),
        lambda: tw.compare({ODD_NAME: {}, 2: {"players": 1}}, games=2000, max_moves=60, lang="pt-BR"),
        lambda: tw.tournament({ODD_NAME: Random(), "b": Greedy(), "c": Greedy(1)}, 2000, lang="pt-BR"),
    ],
)
def test_tables_and_plots_speak_portuguese_and_keep_text_as_text(answer, said):
    answer = answer()
    figure = answer.plot()
    assert figure._repr_png_().startswith(b"\x89PNG")
    assert " jogo" in figure.get_suptitle()
    assert "<b>" not in answer._repr_html_()
    assert (ODD_NAME in repr(answer)) == ("&lt;b&gt;R$" in answer._repr_html_())
    assert not {"games", "wins", "Wins", "noise"} & set(said(answer).split())


@pytest.mark.usefixtures("no_compiler")
def test_only_a_change_is_set_aside_whatever_a_variant_is_called():
    html = tw.compare({"  indented": {}, "other": {}}, games=2)._repr_html_()
    assert html.count("font-style:italic") == 1


@pytest.mark.usefixtures("no_compiler")
def test_without_matplotlib_and_pandas_it_says_so(monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    monkeypatch.setitem(sys.modules, "pandas", None)
    for shown in tw.simulate(2, 2), tw.sweep("players", [1, 2], games=2), tw.tournament([Random()] * 2, 2):
        assert shown.plot() is shown
        assert "Plots need matplotlib" in capsys.readouterr().out
        with pytest.raises(tw.TilesError, match="needs pandas"):
            shown.to_pandas()


@pytest.mark.usefixtures("no_compiler")
@pytest.mark.parametrize(
    "call",
    [
        lambda: tw.simulate(2, 1000, threads=1),
        lambda: tw.sweep("finishers", [1, 2], games=1000, threads=1),
        lambda: tw.compare([{"tiles": range(1, 9), "length": 120, "yellow": range(0, 120, 2)}] * 2, 2, 1000),
        lambda: tw.tournament([Random(), Greedy()], 1000, threads=1),
    ],
)
def test_the_plot_of_an_interrupted_run_says_so(call, monkeypatch):
    batches = itertools.count()

    def press_stop(*_):
        if next(batches) == 1:
            raise KeyboardInterrupt

    monkeypatch.setattr(Progress, "advance", press_stop)
    stopped = call()
    assert f"Interrupted after {stopped.games} of 1,000 games." in stopped.plot().get_suptitle()


@pytest.mark.usefixtures("no_compiler")
def test_a_whole_run_has_no_warning_in_its_plot():
    assert tw.simulate(2, 3).plot().get_suptitle() == "3 games · default rules"


@pytest.mark.usefixtures("no_compiler")
def test_no_two_rows_of_a_plot_have_the_same_label():
    def labels(variants):
        return [label.get_text() for label in tw.compare(variants, games=2).plot().axes[0].get_yticklabels()]

    long = tw.Rules(board=tw.Board(20, [2, 5, 9]), tiles=(1, 1, 2, 3, 5, 8), collect="forced")
    assert labels([long, long.replace(secret_swaps=1)]) == ["secret_swaps=0", "secret_swaps=1"]
    assert len(set(labels({"word " * 100 + end: {} for end in "ab"}))) == 2
