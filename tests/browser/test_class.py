from playwright.sync_api import expect


def test_a_code_goes_from_a_student_to_the_teacher_and_into_a_spreadsheet(lab):
    lab.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    lab.run("tw.set_language('pt-BR')\ntrial = tw.experiment(tw.tile('C') == 3, seed=1)")
    student = lab.widget("tw.share(trial)")
    student.get_by_label("Seu nome").press_sequentially("Adda <b>")
    student.get_by_role("button", name="Gerar meu código").tap()
    expect(student.get_by_role("alert")).to_contain_text("tentativas primeiro")
    lab.value("trial.run(600)")
    student.get_by_label("Seu nome").press("Enter")
    expect(student.get_by_role("status")).to_contain_text("600 tentativas")
    student.get_by_role("button", name="Copiar").tap()
    expect(student.get_by_role("button", name="Copiado")).to_be_visible()

    teacher = lab.widget("tw.pool(question=trial)")
    teacher.get_by_role("textbox").press("Control+v")
    teacher.get_by_role("textbox").press_sequentially("\nBia: MOX1-12345")
    expect(teacher.get_by_role("img")).to_contain_text("Adda <b>")
    expect(teacher.get_by_role("status")).to_contain_text("Bia (linha 2): O código está danificado")
    with lab.page.expect_download() as download:
        teacher.get_by_role("button", name="Baixar CSV").click()
    assert download.value.path().read_bytes().startswith("\ufeffnome;tentativas;".encode())
    for theme in ("light", "dark"):
        lab.set_theme(theme)
        assert lab.serious_violations(student) == lab.serious_violations(teacher) == []
