import uuid

from hand_ins_for_marks import code_of
from lab import NOTEBOOK, write_notebook
from playwright.sync_api import expect

import tiles_widget as tw


def test_a_code_goes_from_a_student_to_the_teacher_and_into_a_spreadsheet(lab):
    lab.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    code = code_of(tw.experiment(tw.tile("C") == 3, trials=600, seed=1), "Adda <b>")
    lab.run("tw.set_language('pt-BR')\ntrial = tw.experiment(tw.tile('C') == 3)")
    teacher = lab.widget("tw.pool(question=trial)")
    lab.page.evaluate("code => navigator.clipboard.writeText(code)", code)
    teacher.get_by_role("textbox").press("Control+v")
    expect(teacher.get_by_role("img")).to_contain_text("600 tentativas")
    teacher.get_by_role("textbox").press_sequentially("\nBia: MOX1-12345")
    expect(teacher.get_by_role("img")).to_contain_text("Adda <b>")
    expect(teacher.get_by_role("status")).to_contain_text("Bia (linha 2): O código está danificado")
    with lab.page.expect_download() as download:
        teacher.get_by_role("button", name="Baixar CSV").click()
    assert download.value.path().read_bytes().startswith("\ufeffnome;tentativas;".encode())
    for theme in ("light", "dark"):
        lab.set_theme(theme)
        assert lab.serious_violations(teacher) == []


def test_a_hidden_pool_of_forty_fits_the_screen_and_keeps_its_pastes(lab):
    name = f"{uuid.uuid4().hex[:8]}.ipynb"
    cells = [
        f"import tiles_widget as tw\nwork = tw.journal({name[:8]!r}, 'Teacher')",
        "tw.pool(question=tw.predict(tw.Game().belief().p(tw.tile('C') == 3)), hidden=True)",
    ]
    write_notebook(lab.folder / name, cells)
    lab.page.set_viewport_size({"width": 1280, "height": 720})
    lab.open(name).command("notebook:run-all-cells")
    pool = lab.page.locator(".jp-OutputArea .tw").first
    pool.get_by_role("textbox").fill("\n".join(f"Zelda Albuquerque {n}: 1/{n % 15 + 2}" for n in range(39)))
    expect(pool.get_by_role("img")).to_contain_text("39 answers")
    expect(pool.get_by_role("textbox")).to_have_value("")
    pool.get_by_role("textbox").press_sequentially("Yuri: 1/6")
    lab.page.keyboard.press("Shift+Enter")
    expect(pool.get_by_role("img")).to_contain_text("40 answers")

    lab.page.evaluate(f"async () => {{ await {NOTEBOOK}.sessionContext.restartKernel() }}")
    lab.command("docmanager:save")
    lab.page.reload()
    lab.wait_until_idle()
    lab.command("notebook:run-all-cells")
    expect(pool.get_by_role("img")).to_contain_text("40 answers")
    with lab.page.expect_download() as download:
        pool.get_by_role("button", name="Download CSV").click()
    assert b"Yuri" in download.value.path().read_bytes()
    for button, shown in [("Names", "Yuri"), ("Exact value", "Exact: 1/6"), ("Who is right", "4 of 40")]:
        expect(pool.get_by_role("img")).not_to_contain_text(shown)
        pool.get_by_role("button", name=button).dblclick()
        expect(pool.get_by_role("img")).to_contain_text(shown)
    assert pool.bounding_box()["height"] < 620
    pool.get_by_role("button").last.click()
    lab.page.wait_for_function("document.fullscreenElement !== null")
    assert pool.evaluate("element => element.scrollHeight <= element.clientHeight")
