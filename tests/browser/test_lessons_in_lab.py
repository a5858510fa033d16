import shutil

from places import ROOT
from playwright.sync_api import expect

LESSON = ROOT / "notebooks/pt-BR/aulas/4-o-jogo-dos-copos.ipynb"
ANSWERS = ("1/2", "2/3", "3/5", "4/9", "5/24", "66,7")


def test_run_all_gives_nothing_away_and_an_answer_uncovers_what_follows(lab):
    shutil.copy(LESSON, lab.folder)
    lab.open(LESSON.name).command("notebook:run-all-cells")
    notebook = lab.page.locator(".jp-Notebook")

    def widget(caption):
        """A folded cell shows its first line, which is a comment."""
        return notebook.locator(".jp-CodeCell", has_text=f"# {caption}").locator(".tw").first

    widget("Seu trabalho").get_by_label("Seu nome").fill("Ana")
    lab.page.keyboard.press("Enter")
    for caption in (
        "Tentativas com o gato",
        "Tentativas com o apresentador",
        "A resposta de B",
        "O tabuleiro",
    ):
        expect(widget(caption).get_by_role("button")).to_have_text(["Pular as perguntas e mostrar"])
    assert [answer for answer in ANSWERS if answer in notebook.inner_text()] == []
    assert "tw.predict" not in notebook.inner_text()

    for caption in ("Pergunta A", "Pergunta B"):
        widget(caption).get_by_label("Sua resposta").fill("50%")
        if caption == "Pergunta B":
            widget(caption).get_by_label("Por que você acha isso?").fill("sobraram duas tampas")
        widget(caption).get_by_role("button", name="Confirmar").click()
        expect(widget(caption).get_by_label("Sua resposta")).to_have_count(0)
    expect(widget("Pergunta B")).not_to_contain_text("2/3")
    widget("Tentativas com o apresentador").get_by_role("button", name="Simular 100 vezes").click()
    expect(widget("Tentativas com o apresentador")).to_contain_text("O valor exato poderia revelar")
    expect(widget("Tentativas com o apresentador")).not_to_contain_text("2/3")

    for caption in ("A resposta de A", "A resposta de B"):
        widget(caption).get_by_role("button", name="Será que acertei?").click()
    expect(widget("A resposta de B")).to_contain_text("não são igualmente prováveis")
    expect(widget("Tentativas com o apresentador")).to_contain_text("2/3")
    expect(widget("O tabuleiro")).to_contain_text("C. Das peças")
    assert lab.errors == []
