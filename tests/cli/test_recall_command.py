def test_it_shows_the_page_and_why_without_an_index_first(workspace):
    workspace.write_page("charts", "Pin the chart version.", commands=["helm"])
    output = workspace.cli("recall", "--command", "helm lint").stdout
    assert "Pin the chart version." in output
    assert "runs helm" in output


def test_it_names_the_words_that_fit_as_they_were_typed(workspace):
    workspace.write_page("undo", "Give it a down step.", "Writing a migration")
    [page] = workspace.json("recall", "--prompt", "squash those migrations")["pages"]
    assert (page["topic"], page["reason"]) == ("undo", "fits the words migrations")


def test_silence_is_said(workspace):
    assert "silent" in workspace.cli("recall", "--error", "boom").stdout
    assert workspace.json("recall", "--prompt", "") == {"pages": [], "guard": None}


def test_a_file_is_found_from_the_folder_that_it_runs_in(workspace):
    workspace.write("web/app.vue", "")
    workspace.write_page("views", "Keep it small.", files=["web/*.vue"])
    assert workspace.json("-C", workspace.path / "web", "recall", "--file", "app.vue")["pages"][0]["topic"] == "views"


def test_a_guard_is_shown_each_time_and_nothing_is_recorded(workspace):
    workspace.write_page("pnpm", "Use pnpm.", avoid={"commands": ["npm install"]})
    for _ in range(2):
        guard = workspace.json("recall", "--command", "npm install")["guard"]
        assert (guard["decision"], guard["topics"]) == ("deny", ["pnpm"])
    assert "A guard stops this call" in workspace.cli("recall", "--command", "npm install").stdout
    assert workspace.trace() == []


def test_it_takes_exactly_one_event(workspace):
    assert "Give one of" in workspace.cli("recall", exit_code=2).stderr
    workspace.cli("recall", "--prompt", "a", "--file", "b", exit_code=2)


def test_a_store_that_cannot_be_written_is_still_read(workspace):
    workspace.write_page("pnpm", "Use pnpm, not npm.", commands=["npm"])
    workspace.index()
    (workspace.store / "local/pages.lock").unlink()
    (workspace.store / "local/pages.lock").mkdir()
    assert [page["topic"] for page in workspace.json("recall", "--command", "npm install")["pages"]] == ["pnpm"]
