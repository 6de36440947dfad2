def test_a_branch_its_family_and_its_import_work_on_each_database(own_site):
    visitor = own_site.serve("--workers", 1).visitor()
    original = visitor.start("bits", seed=1, generations=230, population=6)
    history = visitor.finished(original)["history"]
    branch = visitor.submit(f"{original}branch/?generation=120", generations=109).headers["Location"]
    assert visitor.finished(branch)["history"] == history

    token = {"csrfmiddlewaretoken": visitor.cookies["csrftoken"]}
    file = {"file": ("branch.json", visitor.get(f"{branch}export.json").content)}
    imported = visitor.post("/processes/import/", data=token, files=file).headers["Location"]
    assert visitor.summary(imported)["history"] == history
    assert "Gen. 0<" in visitor.get(f"{imported}family/").text
    assert visitor.get(f"{imported}genes/").status_code == 200
